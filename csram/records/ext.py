"""The record of `csram ext check`."""

from typing import Literal

from pydantic import Field

from csram.records.counts import Config, Counts, Measurement, Tools
from csram.records.point import Point
from csram.records.program import PROGRAM, split_defines
from csram.records.synthesis import CriticalPath
from csram.sim.job import DEFAULT_SIM
from csram.support.record import Amount, Count, Document, Record, absent
from csram.synth.run_cost import RegionCost, SocTiming

Side = Literal["without", "with"]
SIDES: tuple[Side, Side] = ("without", "with")


class StreamTest(Record):
    instructions: Count  # of every kind
    runs: dict[str, Count]  # of each of the extension's mnemonics


class BenchmarkRegion(Counts):
    csram_instructions: Count
    energy: RegionCost | None = absent()


class Benchmark(Record):
    """On one hardware configuration."""

    config: Config
    sim: str = DEFAULT_SIM
    regions: dict[str, BenchmarkRegion] = Field(min_length=1)
    tools: Tools


class Unit(Record):
    area_um2: Amount
    critical_path: CriticalPath


class ExtSynthesis(Record):
    clock_limits_ns: dict[Side, dict[str, Amount]]  # of each part, timed alone
    soc: dict[Side, SocTiming] = Field(default_factory=dict)
    unit: Unit | None  # None for an extension with no RTL of its own
    tools: Tools


class ExtCheck(Document):
    """A step that has not run is None."""

    extension: str
    config: Config  # with the extension
    cflags: list[str] = Field(default_factory=list)
    test: StreamTest | None = None
    benchmark: dict[Side, Benchmark] | None = None
    synthesis: ExtSynthesis | None = None
    tools: Tools = Field(default_factory=dict)

    def points(self) -> list[Point]:
        defines, others = split_defines(self.cflags)
        return [
            Point(
                workload=PROGRAM,
                variant=f"{self.extension} benchmark",
                impl="",
                sim=run.sim,
                config=run.config,
                ops={name: Measurement.model_validate(each) for name, each in run.regions.items()},
                tools=run.tools,
                source=self,
                defines=defines,
                inputs=" ".join(others),
            )
            for run in (self.benchmark or {}).values()
        ]
