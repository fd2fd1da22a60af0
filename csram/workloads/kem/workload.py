"""A KEM as a workload: all that `csram kem` needs beside what any workload has."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from csram.records.kem import KemRun
from csram.records.point import Point
from csram.sim.job import Job
from csram.sim.result import RunResult
from csram.support.errors import InputError
from csram.synth.run_cost import RunCost
from csram.workloads.kem import runs
from csram.workloads.kem.cases import Case, Operation
from csram.workloads.kem.firmware import AnyTarget
from csram.workloads.kem.kat import Coins, record_coins
from csram.workloads.kem.scheme import P, Scheme
from csram.workloads.workload import Impl, Options, Setup, Workload


@dataclass(frozen=True)
class Calls(Generic[P]):
    """One parameter set, and what each of its operations is given and must return."""

    parameters: P
    cases: Mapping[str, Case]  # by operation

    @property
    def name(self) -> str:
        return self.parameters.name


C = TypeVar("C", bound=Calls[Any])


@dataclass(frozen=True)
class Request:
    """The coins, operations and keys that a user gave."""

    coins: Coins
    operations: Collection[Operation] = ()
    pk: bytes | None = None
    sk: bytes | None = None
    ct: bytes | None = None


class Kem(Workload[C, Impl], Generic[P, C, Impl]):
    operations = tuple(map(str, Operation))
    inputs = "known-answer record 0"
    checked = "every output matches the numpy model"
    scheme: Scheme[P]
    default_of_kem: str  # the implementation that `csram kem` runs unless told otherwise

    @abstractmethod
    def owns(self, name: str) -> bool:
        """Whether a variant's name, perhaps mistyped, was meant for this KEM."""

    @abstractmethod
    def parameters(self, name: str, options: Options) -> P: ...

    @abstractmethod
    def calls(self, parameters: P, options: Options, request: Request) -> C: ...

    @abstractmethod
    def target(self, setup: Setup[C, Impl]) -> AnyTarget: ...

    def find_variant(self, name: str, options: Options) -> C | None:
        if not self.owns(name):
            return None
        parameters = self.parameters(name, options)
        return self.calls(parameters, options, Request(record_coins(parameters)))

    def check_setup(self, setup: Setup[C, Impl]) -> None:
        self.target(setup)

    def rough_cycles(self, setup: Setup[C, Impl]) -> int:
        return self.target(setup).rough_cycles

    def job(self, setup: Setup[C, Impl], operation: str, sim: str) -> Job:
        return runs.make_job(self.target(setup), setup.variant.cases[operation], sim)

    def check(
        self,
        setup: Setup[C, Impl],
        operation: str,
        job: Job,
        result: RunResult,
        cost: RunCost | None,
    ) -> KemRun:
        case = setup.variant.cases[operation]
        run = runs.check_result(self.target(setup), case, job, result)
        if case.refusal:
            raise InputError(f"{operation} refused its key: {case.refusal.reason}")
        return run.record(job.sim, cost)

    def variant_flags(self, name: str) -> list[str]:
        return ["--variant", name]

    def command(self, point: Point) -> list[str]:
        words = ["kem", *self.variant_flags(point.variant), "--impl", point.impl]
        if len(point.ops) < len(self.operations):
            words += [word for operation in point.ops for word in ("--op", operation)]
        return words + [f"--{point.protection}"] * bool(point.protection)


AnyKem = Kem[Any, Any, Any]
