"""The protocol of a workload: all that `compare`, `sweep` and `report` know of one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from csram.config import HardwareConfig
from csram.config.choice import HardwareChoice
from csram.records.point import Point, Run
from csram.sim.job import Job
from csram.sim.result import RunResult
from csram.support.errors import InputError
from csram.support.table import Table
from csram.synth.run_cost import RunCost
from csram.workloads.published import Published

Options = Mapping[str, str | bool | None]


class Variant(Protocol):
    """What is computed, with its inputs."""

    @property
    def name(self) -> str: ...


class Implementation(Protocol):
    """One way to compute it."""

    @property
    def name(self) -> str: ...
    @property
    def summary(self) -> str: ...
    @property
    def default_hw(self) -> str: ...
    @property
    def extensions(self) -> Sequence[str]:
        """Those whose instructions it issues: the C-SRAM's, or "corev" for the core's."""


V = TypeVar("V", bound=Variant)
Impl = TypeVar("Impl", bound=Implementation)


@dataclass(frozen=True)
class Option:
    """A flag of `csram compare` that changes a variant. One with no choices is a switch."""

    name: str  # as a Python keyword
    summary: str
    choices: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"


@dataclass(frozen=True)
class Setup(Generic[V, Impl]):
    """A point that is yet to be measured."""

    workload: "Workload[V, Impl]"
    variant: V
    implementation: Impl
    config: HardwareConfig


class Workload(ABC, Generic[V, Impl]):
    """It keeps no state, and its setups can be pickled, so that a cluster can run them."""

    name: str
    operations: tuple[str, ...]  # each is simulated by itself
    implementations: Sequence[Impl]
    default_implementation: str
    inputs: str  # for headings: what the runs were given,
    checked: str  # and what was found right in each
    variant_names = ""  # for help and errors: what --variant takes
    options: tuple[Option, ...] = ()
    phases: tuple[str, ...] = ()
    main_phase: tuple[str, str] | None = None  # compared by itself too: its name and its heading
    # CPU implementations, the weakest group first. The first of each group that ran is a baseline.
    baseline_groups: tuple[tuple[str, ...], ...] = ()
    has_own_regions = False  # its figures are by the regions that it marks, not by operation

    # Choosing what to run

    def find_variant(self, name: str, options: Options) -> V | None:
        """None if the name is not one of this workload's."""
        return None

    def find_implementation(self, name: str) -> Impl:
        for implementation in self.implementations:
            if implementation.name == name.strip().casefold():
                return implementation
        known = ", ".join(implementation.name for implementation in self.implementations)
        raise InputError(f"unknown implementation {name!r} of {self.name}: expected {known}")

    def offers(self, variant: V, implementation: Impl) -> bool:
        """Whether a comparison runs it without being asked to."""
        return True

    def defines(self, variant: V) -> Mapping[str, str]:
        """The macros that tell a variant from others of its name."""
        return {}

    def other_inputs(self, variant: V) -> str:
        """Whatever else does, as `Point.inputs` words it."""
        return ""

    def hardware(self, variant: V, implementation: Impl, choice: HardwareChoice) -> HardwareConfig:
        return choice.load(implementation.default_hw)

    # Running it

    def check_setup(self, setup: Setup[V, Impl]) -> None:
        """Raises InputError, at once, if it cannot run."""
        implementation = setup.implementation
        setup.config.require(
            implementation.extensions, implementation.name, implementation.default_hw
        )

    def rough_cycles(self, setup: Setup[V, Impl]) -> int | None:
        """Of one operation, for a progress bar."""
        return None

    @abstractmethod
    def job(self, setup: Setup[V, Impl], operation: str, sim: str) -> Job:
        """Builds the firmware, and describes the simulation of one operation."""

    @abstractmethod
    def check(
        self,
        setup: Setup[V, Impl],
        operation: str,
        job: Job,
        result: RunResult,
        cost: RunCost | None,
    ) -> Run:
        """Returns the operation's record, or raises RunError if its result is wrong."""

    # Reporting it

    @abstractmethod
    def command(self, point: Point) -> list[str]:
        """The command that measures a point again, less the flags of hardware and energy."""

    def baselines(self, names: Collection[str]) -> list[str]:
        """The CPU code among these that gains are stated against, the weakest first."""
        ran = ([name for name in group if name in names] for group in self.baseline_groups)
        return [group[0] for group in ran if group]

    def verdict(self, point: Point) -> str:
        return "correct"

    def remarks(self, point: Point) -> list[str]:
        """Sentences that a reader of its figures must not miss."""
        return []

    def published(self, variant: str) -> Published:
        return Published()

    def beside_published(self, points: Sequence[Point]) -> Table | None:
        """For a comparison of points that repeats a published measurement."""
        return None

    def thesis_tables(self, points: Sequence[Point]) -> dict[str, Table]:
        """Its part of `csram report --thesis`, by file name."""
        return {}


AnyWorkload = Workload[Any, Any]
AnySetup = Setup[Any, Any]
