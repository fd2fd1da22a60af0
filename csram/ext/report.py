"""The record of one extension's check, from which its tables and JSON are drawn."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from csram.config import HardwareConfig
from csram.sim import verilator
from csram.sim.result import RunResult
from csram.synth.run_cost import RunCost

if TYPE_CHECKING:
    from csram.synth.cost import SocCost, UnitCost


@dataclass(frozen=True)
class StreamTest:
    instructions: int  # of every kind
    runs: Mapping[str, int]  # of each of the extension's mnemonics


@dataclass(frozen=True)
class Measurement:
    """The benchmark on one hardware configuration."""

    config: HardwareConfig
    result: RunResult
    cost: RunCost | None

    def to_json(self) -> dict[str, Any]:
        regions = {
            name: region.to_json()
            | {"csram_instructions": region.csram_instructions}
            | ({"energy": self.cost.region_json(name)} if self.cost else {})
            for name, region in self.result.regions.items()
        }
        return {"config": self.config.to_json(), "regions": regions, "tools": self.result.tools}


@dataclass(frozen=True)
class Price:
    before: "SocCost"
    after: "SocCost"
    unit: "UnitCost | None"  # None for an extension with no RTL of its own
    tools: Mapping[str, str]

    def to_json(self) -> dict[str, Any]:
        return {
            "clock_limits_ns": {
                "without": self.before.clock_limits_ns,
                "with": self.after.clock_limits_ns,
            },
            "soc": {"without": self.before.timing_json(), "with": self.after.timing_json()},
            "unit": self.unit and asdict(self.unit),
            "tools": self.tools,
        }


@dataclass(frozen=True)
class Report:
    """A step that was not asked for is None."""

    extension: str
    config: HardwareConfig  # with the extension
    test: StreamTest | None = None
    benchmark: tuple[Measurement, Measurement] | None = None  # without, with
    price: Price | None = None

    def to_json(self) -> dict[str, Any]:
        runs = self.benchmark
        return {
            "schema": 1,
            "extension": self.extension,
            "config": self.config.to_json(),
            "test": self.test and asdict(self.test),
            "benchmark": runs and {"without": runs[0].to_json(), "with": runs[1].to_json()},
            "synthesis": self.price and self.price.to_json(),
            "tools": verilator.tool_versions(),
        }
