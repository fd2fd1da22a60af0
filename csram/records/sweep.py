"""The records of `csram compare` and `csram sweep`, which gather other records."""

from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag

from csram.records.counts import Config
from csram.records.kem import KemRun
from csram.records.matmul import MatmulRun
from csram.records.point import Point
from csram.records.program import ProgramRun
from csram.records.synthesis import Synthesis
from csram.support.record import Document, Record, absent


def _kind(run: Any) -> str:
    """Each kind of run has a field that the others lack."""
    fields = run if isinstance(run, dict) else getattr(run, "__dict__", ())
    return "(run)" if "exit_code" in fields else "(matmul)" if "shape" in fields else "(kem)"


AnyRun = Annotated[
    Annotated[KemRun, Tag("(kem)")]
    | Annotated[MatmulRun, Tag("(matmul)")]
    | Annotated[ProgramRun, Tag("(run)")],
    Discriminator(_kind),
]


class Failure(Record):
    """Of a simulation or, where it names no variant, of a synthesis."""

    workload: str | None = absent()
    variant: str | None = absent()
    impl: str | None = absent()
    defines: dict[str, str] | None = absent()
    inputs: str | None = absent()
    op: str | None = absent()
    sim: str | None = absent()
    config: Config
    error: str

    def is_of(self, point: Point) -> bool:
        identity = (self.variant, self.impl or "", self.sim or point.sim, self.config)
        return (*identity, self.defines or {}, self.inputs or "") == point.identity


class Comparison(Document):
    runs: list[AnyRun]


class Sweep(Comparison):
    syntheses: list[Synthesis] = Field(default_factory=list)
    failures: list[Failure] = Field(default_factory=list)

    @property
    def measurements(self) -> int:
        """Simulations and syntheses, the failed ones included."""
        simulations = (len(run.ops) if isinstance(run, KemRun) else 1 for run in self.runs)
        return sum(simulations) + len(self.syntheses) + len(self.failures)
