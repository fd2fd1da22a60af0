"""FrodoKEM as a workload."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from csram.config import HardwareConfig
from csram.config.choice import HardwareChoice
from csram.records.kem import KemRun
from csram.records.point import Point
from csram.support.errors import InputError
from csram.support.table import Table
from csram.workloads.frodo import implementations, other_designs, thesis, variants
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import DEFAULT_IMPLEMENTATION, Implementation
from csram.workloads.frodo.protections import MASKED, RESIDENT_KEY, Protection, protected_cases
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.workload import Calls, Kem, Request
from csram.workloads.published import Published
from csram.workloads.workload import Option, Options, Setup

_GEN_A = Option(
    "gen_a",
    "Expand A with this in place of SHAKE or AES. The result is not FrodoKEM.",
    variants.OTHER_GENERATORS,
)


@dataclass(frozen=True)
class ProtectedCalls(Calls[variants.Variant]):
    protection: Protection | None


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


class FrodoKem(Kem[variants.Variant, ProtectedCalls, Implementation]):
    name = Target.workload
    scheme = FRODO
    implementations = implementations.IMPLEMENTATIONS
    default_implementation = "nmc-full"
    default_of_kem = DEFAULT_IMPLEMENTATION
    default_variant = variants.DEFAULT_VARIANT.name
    variant_names = "[e]FrodoKEM-(640|976|1344)-(SHAKE|AES)"
    options = (
        _GEN_A,
        Option("masked", "Decapsulate with S in two shares (opt and nmc-full)."),
        Option("resident_key", "Make S in the C-SRAM and keep it there (nmc-full)."),
    )
    phases = Target.phases
    baseline_groups = (("ref",), ("opt",), ("simd",), ("simd-hash", "opt-hash"))
    main_phase = ("matmul", "Matrix products alone")

    def owns(self, name: str) -> bool:
        return "frodo" in name.casefold()

    def parameters(self, name: str, options: Options) -> variants.Variant:
        return chosen_parameters(name, options.get(_GEN_A.name))

    def calls(
        self, parameters: variants.Variant, options: Options, request: Request
    ) -> ProtectedCalls:
        protection = chosen_protection("masked" in options, "resident_key" in options)
        cases = make_cases(FRODO, parameters, **vars(request))
        protected = protected_cases(protection, parameters, cases, request.coins.keygen)
        return ProtectedCalls(
            parameters, {str(case.operation): case for case in protected}, protection
        )

    def find_implementation(self, name: str) -> Implementation:
        return implementations.find_implementation(name)

    def offers(self, variant: ProtectedCalls, implementation: Implementation) -> bool:
        return not variant.protection or implementation.name in variant.protection.parts

    def hardware(
        self, variant: ProtectedCalls, implementation: Implementation, choice: HardwareChoice
    ) -> HardwareConfig:
        return implementation.hardware(variant.parameters.generator, **vars(choice))

    def target(self, setup: Setup[ProtectedCalls, Implementation]) -> Target:
        calls = setup.variant
        return Target(calls.parameters, setup.implementation, setup.config, calls.protection)

    def variant_flags(self, name: str) -> list[str]:
        for standard, generator in product(variants.VARIANTS, variants.OTHER_GENERATORS):
            if standard.with_generator(generator).name == name:
                return ["--variant", standard.name, _GEN_A.flag, generator]
        return super().variant_flags(name)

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
