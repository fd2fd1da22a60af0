"""FrodoKEM as a workload."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from csram.config import HardwareConfig
from csram.config.choice import HardwareChoice
from csram.records.kem import KemRun
from csram.records.point import Point
from csram.sim.job import Job
from csram.sim.result import RunResult
from csram.support.errors import InputError
from csram.support.table import Table
from csram.synth.run_cost import RunCost
from csram.workloads.frodo import implementations, other_designs, runs, thesis, variants
from csram.workloads.frodo.cases import Case, Operation, make_cases
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import Implementation
from csram.workloads.frodo.kat import Coins, record_coins
from csram.workloads.frodo.protections import MASKED, RESIDENT_KEY, Protection, protected_cases
from csram.workloads.published import Published
from csram.workloads.workload import Option, Options, Setup, Workload

_GEN_A = Option(
    "gen_a",
    "Expand A with this in place of SHAKE or AES. The result is not FrodoKEM.",
    variants.OTHER_GENERATORS,
)


@dataclass(frozen=True)
class Calls:
    """One parameter set, and what each of its operations is given and must return."""

    parameters: variants.Variant
    protection: Protection | None
    cases: Mapping[str, Case]  # by operation

    @classmethod
    def of(
        cls,
        parameters: variants.Variant,
        protection: Protection | None,
        coins: Coins,
        operations: Collection[Operation] = (),
        **keys: bytes | None,
    ) -> Self:
        cases = make_cases(parameters, coins, operations, **keys)
        protected = protected_cases(protection, parameters, cases, coins.keygen)
        return cls(parameters, protection, {str(case.operation): case for case in protected})

    @property
    def name(self) -> str:
        return self.parameters.name


def chosen_parameters(name: str, gen_a: object) -> variants.Variant:
    known = variants.OTHER_GENERATORS
    generator = next((each for each in known if each == str(gen_a).casefold()), None)
    if gen_a and not generator:
        raise InputError(f"unknown generator {gen_a!r}: expected {' or '.join(known)}")
    return variants.find_variant(name).with_generator(generator)


def chosen_protection(masked: bool, resident_key: bool) -> Protection | None:
    if masked and resident_key:
        raise InputError("a resident key is not masked: choose --masked or --resident-key")
    return MASKED if masked else RESIDENT_KEY if resident_key else None


def _target(setup: Setup[Calls, Implementation]) -> Target:
    calls = setup.variant
    return Target(calls.parameters, setup.implementation, setup.config, calls.protection)


class FrodoKem(Workload[Calls, Implementation]):
    name = runs.WORKLOAD
    operations = tuple(map(str, Operation))
    implementations = implementations.IMPLEMENTATIONS
    default_implementation = "nmc-full"
    default_variant = variants.DEFAULT_VARIANT.name
    inputs = "known-answer record 0"
    checked = "every output matches the numpy model"
    variant_names = "[e]FrodoKEM-(640|976|1344)-(SHAKE|AES)"
    options = (
        _GEN_A,
        Option("masked", "Decapsulate with S in two shares (opt and nmc-full)."),
        Option("resident_key", "Make S in the C-SRAM and keep it there (nmc-full)."),
    )
    phases = runs.PHASES
    main_phase = ("matmul", "Matrix products alone")

    def find_variant(self, name: str, options: Options) -> Calls | None:
        if "frodo" not in name.casefold():
            return None
        parameters = chosen_parameters(name, options.get(_GEN_A.name))
        protection = chosen_protection("masked" in options, "resident_key" in options)
        return Calls.of(parameters, protection, record_coins(parameters))

    def find_implementation(self, name: str) -> Implementation:
        return implementations.find_implementation(name)

    def offers(self, variant: Calls, implementation: Implementation) -> bool:
        return not variant.protection or implementation.name in variant.protection.parts

    def hardware(
        self, variant: Calls, implementation: Implementation, choice: HardwareChoice
    ) -> HardwareConfig:
        return implementation.hardware(variant.parameters.generator, **vars(choice))

    def check_setup(self, setup: Setup[Calls, Implementation]) -> None:
        _target(setup)

    def rough_cycles(self, setup: Setup[Calls, Implementation]) -> int:
        return _target(setup).rough_cycles

    def job(self, setup: Setup[Calls, Implementation], operation: str, sim: str) -> Job:
        return runs.make_job(_target(setup), setup.variant.cases[operation], sim)

    def check(
        self,
        setup: Setup[Calls, Implementation],
        operation: str,
        job: Job,
        result: RunResult,
        cost: RunCost | None,
    ) -> KemRun:
        case = setup.variant.cases[operation]
        return runs.check_result(_target(setup), case, job, result).record(job.sim, cost)

    def command(self, point: Point) -> list[str]:
        words = ["kem", "--variant", point.variant]
        for standard, generator in product(variants.VARIANTS, variants.OTHER_GENERATORS):
            if standard.with_generator(generator).name == point.variant:
                words = ["kem", "--variant", standard.name, _GEN_A.flag, generator]
                break
        words += ["--impl", point.impl]
        if len(point.ops) < len(self.operations):
            words += [word for operation in point.ops for word in ("--op", operation)]
        return words + [f"--{point.protection}"] * bool(point.protection)

    def baselines(self, names: Collection[str]) -> list[str]:
        return implementations.baselines_among(names)

    def verdict(self, point: Point) -> str:
        conforms = not isinstance(point.source, KemRun) or point.source.is_frodokem
        return "correct" if conforms else "correct, but not FrodoKEM"

    def remarks(self, point: Point) -> list[str]:
        return [each.summary for each in (MASKED, RESIDENT_KEY) if each.name == point.protection]

    def published(self, variant: str) -> Published:
        return other_designs.published(variant)

    def beside_published(self, points: Sequence[Point]) -> Table | None:
        return thesis.summary(points)

    def thesis_tables(self, points: Sequence[Point]) -> dict[str, Table]:
        return thesis.tables(points)
