"""Prices one design or two, and makes the record of `csram synth`."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from csram.config import HardwareConfig
from csram.records.counts import Config
from csram.records.synthesis import Design, Power, Synthesis, WorkloadPower
from csram.support.tasks import Task, Watcher, run_tasks
from csram.synth import design as mapped
from csram.synth.cost import Cost, Flow, gate_equivalent_um2, price, price_soc, tool_versions
from csram.synth.fpga import estimate_core, estimate_csram
from csram.synth.published import FPGA_DESIGNS, THESIS, THESIS_SOURCE
from csram.synth.survey import Metric, Priced, Survey
from csram.synth.workloads import WORKLOADS, Drain


def price_all(
    configs: Mapping[str, HardwareConfig], flow: Flow, remaps: int, fpga: bool, watcher: Watcher
) -> dict[str, Priced]:
    steps: dict[str, Any] = {"C-SRAM": lambda config: price(config, flow)}
    steps["SoC"] = lambda config: price_soc(config, flow)
    orderings = {f"remap {n}": replace(flow, ordering=n) for n in range(1, remaps + 1)}
    steps |= {step: partial(price, flow=shuffled) for step, shuffled in orderings.items()}
    parts = {"csram": estimate_csram, "core": estimate_core} if fpga else {}
    steps |= {f"Artix-7 {part}": estimate for part, estimate in parts.items()}

    jobs = [(name, step) for step in steps for name in configs]

    def task(name: str, step: str) -> Task[Any]:
        return Task(f"{name}: {step}", lambda _: steps[step](configs[name]))

    done = dict(zip(jobs, run_tasks([task(*job) for job in jobs], watcher), strict=True))
    return {
        name: Priced(
            cost=done[name, "C-SRAM"],
            remaps=tuple(done[name, step] for step in orderings),
            soc=done[name, "SoC"],
            fpga={part: done[name, f"Artix-7 {part}"] for part in parts},
        )
        for name in configs
    }


def area_and_delay(config: HardwareConfig, flow: Flow) -> Synthesis:
    """What a sweep needs, without the simulations that power takes."""
    design = mapped.Design(config, flow)
    bank, soc = design.bank_tiling, price_soc(config, flow)
    figures = Design(
        config=Config.of(config),
        area_um2={
            "alu": design.area_um2(mapped.ALU),
            "wrapper": design.area_um2(design.csram_top),
            "array": config.banks * bank.area_um2 if bank else None,
            "core": soc.core_um2,
        },
        critical_path_ns=soc.clock_limits_ns["C-SRAM"],
        **dict(soc.timing),
    )
    return Synthesis(
        tech=flow.technology.name, designs={config.name: figures}, tools=tool_versions()
    )


def survey_record(survey: Survey) -> Synthesis:
    def changes(metrics: Mapping[str, Metric]) -> dict[str, Any]:
        return {name: change for name, each in metrics.items() if (change := survey.change(each))}

    def block_area(name: str, cost: Cost) -> float:
        return cost.blocks_um2.get(name, 0)

    designs = list(survey.designs.values())
    blocks = (name for priced in reversed(designs) for name in priced.cost.blocks_um2)
    published: dict[str, Any] = {}
    if survey.repeats_thesis:
        figures = {name: asdict(pair) for name, (_, pair) in THESIS.items()}
        published["thesis"] = {"source": THESIS_SOURCE, **figures}
    if any(priced.fpga for priced in designs):
        published["fpga"] = [asdict(design) for design in FPGA_DESIGNS]
    return Synthesis(
        tech=survey.flow.technology.name,
        clock_ns=survey.clock_ns,
        workload=survey.workload,
        workloads=WORKLOADS,
        gate_equivalent_um2=gate_equivalent_um2(survey.flow.technology),
        clock_gating=survey.flow.clock_gate is not None,
        remaps=len(designs[0].remaps),
        designs={name: _design(survey, priced) for name, priced in survey.designs.items()},
        changes=changes(survey.metrics),
        block_changes=changes({name: partial(block_area, name) for name in blocks}),
        published=published,
        config=Config.of(designs[-1].cost.config),
        tools=tool_versions(),
    )


def _design(survey: Survey, priced: Priced) -> Design:
    def power(drain: Drain) -> Power:
        at = drain.at(survey.clock_ns)
        kinds = ("internal", "switching", "leakage", "total")
        return {kind: getattr(at, f"{kind}_mw") for kind in kinds}

    cost, soc = priced.cost, priced.soc
    areas = {"alu": cost.alu_um2, "wrapper": cost.wrapper_um2, "array": cost.array_um2}
    areas |= {"csram": cost.csram_um2, "core": soc.core_um2, "bus": soc.bus_um2}
    areas["ram"] = soc.ram.area_um2 if soc.ram else None
    gate = gate_equivalent_um2(survey.flow.technology)
    workloads = {
        name: WorkloadPower(
            cycles=each.cycles,
            power_mw=power(each.csram),
            wrapper_mw=power(each.wrapper),
            array_mw=power(each.array) if each.array else None,
        )
        for name, each in cost.workloads.items()
    }
    return Design.model_validate(
        {
            **dict(soc.timing),
            "config": Config.of(cost.config),
            "area_um2": areas,
            "area_ge": {name: area and area / gate for name, area in areas.items()},
            "blocks_um2": cost.blocks_um2,
            "macros": cost.bank and {cost.bank.macro.name: cost.bank.count * cost.config.banks},
            "ram_macros": soc.ram and soc.ram.macros,
            "critical_path_ns": cost.critical_path.delay_ns,
            "critical_path": cost.critical_path,
            "slack_ns": survey.slack_ns(cost),
            "soc_clock_limits_ns": soc.clock_limits_ns,
            "power_mw": workloads[survey.workload].power_mw,
            "workloads": workloads,
            "artix7_estimate": priced.fpga or None,
        }
    )
