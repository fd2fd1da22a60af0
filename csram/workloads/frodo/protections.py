"""Masked decapsulation and the resident key: parts that are linked on top of an implementation."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from csram.support.errors import InputError
from csram.workloads.frodo.variants import NBAR, Variant
from csram.workloads.kem.cases import Case, Operation
from csram.workloads.kem.firmware import Part


@dataclass(frozen=True)
class Protection:
    name: str
    summary: str
    parts: Mapping[str, Part]
    """What it adds to each implementation that has it."""
    driver: Part | None = None
    link_flags: tuple[str, ...] = ()
    least_bank_bytes: int = 0

    def check(self, implementation: str, bank_bytes: int) -> None:
        if implementation not in self.parts:
            offered = " or ".join(f"--impl {name}" for name in self.parts)
            raise InputError(f"{implementation} has no --{self.name} form: use {offered}")
        if bank_bytes < self.least_bank_bytes:
            raise InputError(
                f"--{self.name} needs banks of at least {self.least_bank_bytes:,} bytes, "
                f"and these have {bank_bytes:,}"
            )


MASKED = Protection(
    "masked",
    "Decapsulation computes B'S from two shares of S; nothing else is masked.",
    {
        "opt": Part(("masking/shares.c", "masking/split_in_ram.c")),
        "nmc-full": Part(("masking/shares.c", "masking/split_in_csram.c")),
    },
    link_flags=("-Wl,--wrap=frodo_set_bs",),
)
RESIDENT_KEY = Protection(
    "resident-key",
    "S stays in the C-SRAM, so no secret key is written.",
    {"nmc-full": Part(("in_csram/resident.c",))},
    driver=Part(("resident_main.c",)),
    least_bank_bytes=8192,
)


def mask_bytes(variant: Variant) -> int:
    """The most random bytes that one masked product takes: a whole mask."""
    return 2 * NBAR * variant.n


def with_fresh_masks(variant: Variant, cases: Iterable[Case]) -> list[Case]:
    """Gives each decapsulation random bytes from the operating system."""
    return [
        replace(case, coins=case.coins + secrets.token_bytes(mask_bytes(variant)))
        if case.operation is Operation.DECAPS
        else case
        for case in cases
    ]


def with_resident_key(cases: Iterable[Case], keygen_coins: bytes) -> list[Case]:
    """No secret key comes out, and none goes in: a decapsulation first makes its own."""

    def without_sk(fields: Mapping[str, bytes]) -> dict[str, bytes]:
        return {name: data for name, data in fields.items() if name != "sk"}

    return [
        Case(
            case.operation,
            keygen_coins if case.operation is Operation.DECAPS else case.coins,
            without_sk(case.inputs),
            without_sk(case.expected),
        )
        for case in cases
    ]


def protected_cases(
    protection: Protection | None, variant: Variant, cases: Sequence[Case], keygen_coins: bytes
) -> Sequence[Case]:
    if protection is MASKED:
        return with_fresh_masks(variant, cases)
    return with_resident_key(cases, keygen_coins) if protection is RESIDENT_KEY else cases
