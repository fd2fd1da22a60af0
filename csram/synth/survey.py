"""One or two designs under one clock and one workload, and the differences between them."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from math import ceil
from typing import Any

from csram.synth.cost import Cost, Flow, SocCost, gate_equivalent_um2, tool_versions
from csram.synth.fpga import Resources
from csram.synth.published import FPGA_DESIGNS, THESIS, THESIS_DESIGNS, THESIS_SOURCE
from csram.synth.workloads import WORKLOADS, Power

Metric = Callable[[Cost], float | None]
_CLOCK_STEP_NS = 0.1


@dataclass(frozen=True)
class Priced:
    cost: Cost
    remaps: tuple[Cost, ...]  # the same design, mapped again with its logic in other orders
    soc: SocCost
    fpga: Mapping[str, Resources]  # by part; empty unless asked for


@dataclass(frozen=True)
class Change:
    """Noise is the range that the change spans over all the mappings; None if there is one."""

    amount: float
    percent: float | None  # None where there was nothing before
    noise: float | None
    noise_percent: float | None


@dataclass(frozen=True)
class Survey:
    flow: Flow
    designs: Mapping[str, Priced]  # the one compared against comes first
    asked_clock_ns: float | None = None

    @property
    def clock_ns(self) -> float:
        """Unless asked for, the first that every design's C-SRAM meets."""
        slowest = max(priced.cost.critical_path.delay_ns for priced in self.designs.values())
        return self.asked_clock_ns or round(ceil(slowest / _CLOCK_STEP_NS) * _CLOCK_STEP_NS, 1)

    @property
    def workload(self) -> str:
        """The busiest that all the designs can run without multiplying."""
        adds = all("add" in priced.cost.workloads for priced in self.designs.values())
        return "add" if adds else "memory"

    @property
    def repeats_thesis(self) -> bool:
        return tuple(self.designs) == THESIS_DESIGNS

    def power(self, cost: Cost) -> Power:
        return cost.workloads[self.workload].csram.at(self.clock_ns)

    def slack_ns(self, cost: Cost) -> float:
        return self.clock_ns - cost.critical_path.delay_ns

    @property
    def metrics(self) -> dict[str, Metric]:
        return {
            "alu_um2": lambda cost: cost.alu_um2,
            "wrapper_um2": lambda cost: cost.wrapper_um2,
            "array_um2": lambda cost: cost.array_um2,
            "csram_um2": lambda cost: cost.csram_um2,
            "internal_mw": lambda cost: self.power(cost).internal_mw,
            "switching_mw": lambda cost: self.power(cost).switching_mw,
            "leakage_mw": lambda cost: self.power(cost).leakage_mw,
            "total_mw": lambda cost: self.power(cost).total_mw,
            "wrapper_mw": lambda cost: (
                cost.workloads[self.workload].wrapper.at(self.clock_ns).total_mw
            ),
            "critical_path_ns": lambda cost: cost.critical_path.delay_ns,
            "slack_ns": self.slack_ns,
        }

    def change(self, metric: Metric) -> Change | None:
        if len(self.designs) < 2:
            return None
        before, after = ([metric(c) for c in (p.cost, *p.remaps)] for p in self.designs.values())
        amounts = [b - a for a, b in zip(before, after, strict=True) if a is not None is not b]
        if not amounts:
            return None
        noise = max(amounts) - min(amounts) if len(amounts) > 1 else None
        scale = 100 / abs(before[0]) if before[0] else None
        return Change(
            amounts[0], scale and scale * amounts[0], noise, noise and scale and scale * noise
        )

    def to_json(self) -> dict[str, Any]:
        changes = {name: self.change(metric) for name, metric in self.metrics.items()}
        published: dict[str, Any] = {}
        if self.repeats_thesis:
            figures = {name: asdict(pair) for name, (_, pair) in THESIS.items()}
            published["thesis"] = {"source": THESIS_SOURCE, **figures}
        if any(priced.fpga for priced in self.designs.values()):
            published["fpga"] = [asdict(design) for design in FPGA_DESIGNS]
        return {
            "schema": 1,
            "tech": self.flow.technology.name,
            "clock_ns": self.clock_ns,
            "workload": self.workload,
            "workloads": WORKLOADS,
            "gate_equivalent_um2": gate_equivalent_um2(self.flow.technology),
            "clock_gating": self.flow.clock_gate is not None,
            "designs": {name: self._design_json(priced) for name, priced in self.designs.items()},
            "changes": {name: asdict(change) for name, change in changes.items() if change},
            "published": published,
            "config": list(self.designs.values())[-1].cost.config.to_json(),
            "tools": tool_versions(),
        }

    def _design_json(self, priced: Priced) -> dict[str, Any]:
        cost, soc = priced.cost, priced.soc
        areas = {"alu": cost.alu_um2, "wrapper": cost.wrapper_um2, "array": cost.array_um2}
        areas |= {"csram": cost.csram_um2, "core": soc.core_um2, "bus": soc.bus_um2}
        areas["ram"] = soc.ram.area_um2 if soc.ram else None
        gate = gate_equivalent_um2(self.flow.technology)
        return {
            "area_um2": areas,
            "area_ge": {name: area and area / gate for name, area in areas.items()},
            "blocks_um2": cost.blocks_um2,
            "macros": cost.bank and {cost.bank.macro.name: cost.bank.count * cost.config.banks},
            "critical_path_ns": cost.critical_path.delay_ns,
            "critical_path": asdict(cost.critical_path),
            "slack_ns": self.slack_ns(cost),
            **soc.timing_json(),
            "soc_clock_limits_ns": soc.clock_limits_ns,
            "power_mw": _power_json(self.power(cost)),
            "workloads": {
                name: {
                    "cycles": workload.cycles,
                    "power_mw": _power_json(workload.csram.at(self.clock_ns)),
                    "wrapper_mw": _power_json(workload.wrapper.at(self.clock_ns)),
                    "array_mw": workload.array and _power_json(workload.array.at(self.clock_ns)),
                }
                for name, workload in cost.workloads.items()
            },
            "artix7_estimate": {part: asdict(used) for part, used in priced.fpga.items()} or None,
            "config": cost.config.to_json(),
        }


def _power_json(power: Power) -> dict[str, float]:
    return {
        "internal": power.internal_mw,
        "switching": power.switching_mw,
        "leakage": power.leakage_mw,
        "total": power.total_mw,
    }
