"""One or two designs under one clock and one workload, and the differences between them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import ceil

from csram.synth.cost import Cost, Flow, SocCost
from csram.synth.fpga import Resources
from csram.synth.published import THESIS_DESIGNS, THESIS_LINE_BITS
from csram.synth.workloads import Power

Metric = Callable[[Cost], float | None]
_CLOCK_STEP_NS = 0.1


def common_clock_ns(costs: Iterable[Cost]) -> float:
    slowest = max(cost.critical_path.delay_ns for cost in costs)
    return round(ceil(slowest / _CLOCK_STEP_NS) * _CLOCK_STEP_NS, 1)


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
        return self.asked_clock_ns or common_clock_ns(p.cost for p in self.designs.values())

    @property
    def workload(self) -> str:
        """The busiest that all the designs can run without multiplying."""
        adds = all("add" in priced.cost.workloads for priced in self.designs.values())
        return "add" if adds else "memory"

    @property
    def repeats_thesis(self) -> bool:
        widths = {priced.cost.config.line_bits for priced in self.designs.values()}
        return tuple(self.designs) == THESIS_DESIGNS and widths == {THESIS_LINE_BITS}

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
        pairs = zip(before, after, strict=True)
        amounts = [new - old for old, new in pairs if old is not None and new is not None]
        if not amounts:
            return None
        noise = max(amounts) - min(amounts) if len(amounts) > 1 else None
        scale = 100 / abs(before[0]) if before[0] else None
        return Change(
            amounts[0], scale and scale * amounts[0], noise, noise and scale and scale * noise
        )
