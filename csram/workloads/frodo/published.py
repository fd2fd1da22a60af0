"""The thesis's figures for FrodoKEM-640 key generation with SHAKE, at 128-bit lines."""

from dataclasses import dataclass

SOURCE = "K. Rogacheva, MSc thesis, Politecnico di Torino, 2023, chapter 4"
VARIANT_NAMES = ("FrodoKEM-640-SHAKE", "eFrodoKEM-640-SHAKE")


@dataclass(frozen=True)
class PublishedKeygen:
    design: str
    matmul_cycles: int
    matmul_instructions: int
    total_cycles: int


THESIS = (
    PublishedKeygen("reference", 39_383_040, 29_545_600, 82_500_000),
    PublishedKeygen("C-SRAM", 9_597_440, 5_485_440, 72_610_000),
)
