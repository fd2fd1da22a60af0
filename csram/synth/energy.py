"""The energy of a program's run on the SoC, from sampled windows of that run."""

import json
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from math import ceil, sqrt
from pathlib import Path

import numpy as np

from csram.sim import probes
from csram.sim.backends import find_backend, require_signals
from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.sim.run import simulate
from csram.support.cache import Input, cached_build
from csram.support.resources import PACKAGE
from csram.support.tasks import OnProgress
from csram.synth.activity import Part, Plan, read_parts
from csram.synth.blocks import Flow, rtl_signals
from csram.synth.cost import price_soc
from csram.synth.design import CORE, WRAPPER, Design
from csram.synth.gatesim import WINDOWS_PER_WORD
from csram.synth.meters import Meter, array_meter, bank_ports, logic_meter
from csram.synth.ram import RAM_SIGNALS, RAM_TALLIES, Ram, RamMeter, ram_needed
from csram.synth.run_cost import COMPONENTS, Energy, RunCost
from csram.synth.soc import BUS, Soc

_CORE, _CSRAM, _BUS = "u_soc.u_cpu", "u_soc.u_csram", "u_soc.u_bus"
_UJ_PER_PJ = 1e-6


@dataclass(frozen=True)
class Pricing:
    flow: Flow
    clock_ns: float | None = None  # by default, the shortest that the SoC meets
    windows_per_phase: int = 1024  # a multiple of 64, and at least 128

    def simulate(
        self, job: Job, on_progress: OnProgress | None = None
    ) -> tuple[RunResult, RunCost]:
        """Runs the job once; a repeat comes from the cache.

        Raises RunError if the mapped core, bus or wrapper disagrees with the RTL in any window.
        """
        return _simulate_and_price(job, self, on_progress)


@dataclass(frozen=True)
class _Stretch:
    """The cycles in which one set of regions was open, each in one phase."""

    phases: Mapping[str, str]  # by region
    cycles: int
    windows: int
    batches_pj: Mapping[str, Sequence[float]]  # by component: the sum over each word of windows

    def dynamic_pj(self, components: Sequence[str], batches: int | None = None) -> float:
        sums = [self.batches_pj[component][:batches] for component in components]
        windows = min(self.windows, len(sums[0]) * WINDOWS_PER_WORD)
        return self.cycles * float(np.sum(sums)) / windows

    def variance(self) -> float:
        """From the spread of the batches' means; none where every cycle was taken."""
        if self.windows + 1 >= self.cycles:
            return 0.0
        means = np.sum(list(self.batches_pj.values()), axis=0) / WINDOWS_PER_WORD
        unsampled = 1 - self.windows / self.cycles
        return self.cycles**2 * unsampled * float(np.var(means, ddof=1)) / len(means)


def _simulate_and_price(
    job: Job, pricing: Pricing, on_progress: OnProgress | None = None
) -> tuple[RunResult, RunCost]:
    require_signals(job.sim, "energy")
    design = Design(job.config, pricing.flow)
    soc, soc_cost = Soc(design), price_soc(job.config, pricing.flow)
    clock_ns = pricing.clock_ns or soc_cost.clock_ns
    plan = _plan(soc, pricing.windows_per_phase)
    samples, result = _sample(job, plan, on_progress)
    ram = soc.ram and soc.ram.holding(*ram_needed(job.program, result.stack_bytes or 0))

    def build(folder: Path) -> None:
        meters = _meters(soc, ram)
        stretches = [_measure(*item, meters) for item in read_parts(samples, plan).items()]
        leakage = {name: meter.leakage_mw for name, meter in meters.items()}
        (folder / "energy.json").write_text(json.dumps([leakage, list(map(asdict, stretches))]))

    inputs = [samples.parent.name, *design.power_inputs(CORE, WRAPPER)]
    inputs += [soc.bus_netlist().folder.name, repr(ram)]
    leakage, rows = json.loads((cached_build("energy", inputs, build) / "energy.json").read_text())
    stretches = [_Stretch(**row) for row in rows]
    bank = design.bank_tiling
    return result, RunCost(
        tech=design.technology.name,
        clock_ns=clock_ns,
        area_um2={
            "core": design.area_um2(CORE),
            "ram": ram.area_um2 if ram else None,
            "array": job.config.banks * bank.area_um2 if bank else None,
            "wrapper": design.area_um2(design.csram_top),
            "bus": soc_cost.bus_um2,
        },
        ram_macros=ram.macros if ram else None,
        ram_grown=ram != soc.ram,
        **dict(soc_cost.timing),
        whole=_add_up(stretches, None, leakage, clock_ns),
        regions={name: _add_up(stretches, name, leakage, clock_ns) for name in result.regions},
    )


def _plan(soc: Soc, windows: int) -> Plan:
    design = soc.design
    ports = bank_ports(design, f"{_CSRAM}.")
    signals = rtl_signals(design.core_blocks, CORE, _CORE) | rtl_signals(soc.bus_blocks, BUS, _BUS)
    signals |= rtl_signals(design.wrapper_blocks, WRAPPER, f"{_CSRAM}.u_wrapper") | RAM_SIGNALS
    for port in ports:
        signals |= port.signals
    return Plan("sim_top", windows, signals, (*(port.tally for port in ports), *RAM_TALLIES))


def _sample(job: Job, plan: Plan, on_progress: OnProgress | None) -> tuple[Path, RunResult]:
    sampler = Observer("sampling", files=probes.files(plan.variables))

    def build(folder: Path) -> None:
        (folder / "plan").write_text(plan.text())
        observers = (*job.observers, replace(sampler, options={"folder": str(folder)}))
        result = simulate(replace(job, observers=observers), on_progress)
        (folder / "result.pickle").write_bytes(pickle.dumps(result))

    sampled = replace(job, observers=(*job.observers, sampler))
    model = find_backend(job.sim).prepare(sampled).executable.parent.name
    inputs: list[Input] = [model, plan.text(), *job.stimulus(), PACKAGE / "sim"]
    folder = cached_build("samples", inputs, build)
    return folder / "samples", pickle.loads((folder / "result.pickle").read_bytes())


def _meters(soc: Soc, ram: Ram | None) -> dict[str, Meter]:
    design = soc.design
    meters: dict[str, Meter] = {
        "core": logic_meter(design.netlist(CORE), _CORE),
        "wrapper": logic_meter(design.netlist(WRAPPER), f"{_CSRAM}.u_wrapper"),
        "bus": logic_meter(soc.bus_netlist(), _BUS),
    }
    if (array := array_meter(design, f"{_CSRAM}.")) and ram and design.technology.macros:
        meters |= {"array": array, "ram": RamMeter(ram, design.technology.macros)}
    return meters


def _measure(name: str, part: Part, meters: Mapping[str, Meter]) -> _Stretch:
    words = name.split("\0")
    spent = {component: meter.dynamic_energy(part) for component, meter in meters.items()}
    return _Stretch(
        phases=dict(zip(words[::2], words[1::2], strict=False)),
        cycles=part.cycles,
        windows=len(part.raw_windows),
        batches_pj={c: (e.internal_pj + e.switching_pj).tolist() for c, e in spent.items()},
    )


def _add_up(
    run: Sequence[_Stretch], region: str | None, leakage_mw: Mapping[str, float], clock_ns: float
) -> Energy:
    stretches = [stretch for stretch in run if region is None or region in stretch.phases]
    everything = list(leakage_mw)

    def microjoules(
        chosen: Sequence[_Stretch], components: Sequence[str], batches: int | None = None
    ) -> float:
        leaked_pj = clock_ns * sum(leakage_mw[component] for component in components)
        picojoules = (s.dynamic_pj(components, batches) + s.cycles * leaked_pj for s in chosen)
        return _UJ_PER_PJ * sum(picojoules)

    by_phase: dict[str, list[_Stretch]] = {}
    for stretch in stretches if region is not None else ():
        by_phase.setdefault(stretch.phases[region or ""], []).append(stretch)
    most = max((ceil(stretch.windows / WINDOWS_PER_WORD) for stretch in stretches), default=0)
    cycles = sum(stretch.cycles for stretch in stretches)
    components_uj = {
        name: microjoules(stretches, [name]) if name in leakage_mw else None for name in COMPONENTS
    }
    return Energy(
        total_uj=sum(filter(None, components_uj.values())),
        cycles=cycles,
        time_us=cycles * clock_ns / 1e3,
        components_uj=components_uj,
        phases_uj={phase: microjoules(chosen, everything) for phase, chosen in by_phase.items()},
        error_uj=_UJ_PER_PJ * sqrt(sum(stretch.variance() for stretch in stretches)),
        settling_uj={
            WINDOWS_PER_WORD << step: microjoules(stretches, everything, 1 << step)
            for step in range(most.bit_length())
        },
    )
