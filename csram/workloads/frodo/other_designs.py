"""Published cycle counts of other FrodoKEM designs, to show beside the measured ones."""

from dataclasses import dataclass

from csram.workloads.frodo.published import THESIS
from csram.workloads.frodo.variants import NBAR, VARIANTS
from csram.workloads.kem.cases import Operation
from csram.workloads.published import Published, PublishedCurve, PublishedDesign


@dataclass(frozen=True)
class FrodoDesign(PublishedDesign):
    n: int
    generator: str | None  # None where A comes from a generator that the standard does not allow


@dataclass(frozen=True)
class HoweDesign:
    """FrodoKEM-640 with Trivium for A, on an Artix-7; each operation is a circuit of its own."""

    multipliers: int
    slices: tuple[int, int, int]  # by operation; decapsulation is the design that uses block RAM

    def slices_of(self, operation: Operation) -> int:
        return self.slices[list(Operation).index(operation)]

    def cycles_of(self, operation: Operation) -> int:
        """The paper's formulas: a product with A, and none, one or two small ones."""
        small_products = list(Operation).index(operation)
        return HOWE_N * NBAR * (HOWE_N + small_products * NBAR) // self.multipliers


HOWE_N = 640
HOWE_SOURCE = "Howe, Martinoli, Oswald and Regazzoni, 2021"
HOWE_DESIGNS = (
    HoweDesign(1, (290, 1180, 1254)),
    HoweDesign(4, (355, 1338, 1345)),
    HoweDesign(8, (532, 1485, 1558)),
    HoweDesign(16, (855, 1692, 1947)),
)

_THESIS = "Rogacheva, MSc thesis, 2023, Table 4.3"
_BOS = "Bos, Friedberger, Martinoli, Oswald and Stam, 2018, Table 3"
_PQM4 = "mupq/pqm4, benchmarks.md, commit 3743a66"
_LIGHTSEC = "sec-int/lightsec_25_frodokem, README, commit 0af56d6"


def _keygen(name: str, generator: str | None, cycles: int) -> FrodoDesign:
    return FrodoDesign(name, _THESIS, (cycles, None, None), 640, generator)


THESIS_TABLE_4_3 = (
    _keygen("Cortex-M4, cSHAKE", "SHAKE", 85_585_315),
    *(_keygen(f"thesis, {each.design}", "SHAKE", each.total_cycles) for each in THESIS),
    _keygen("FPGA, 1 multiplier", "SHAKE", 3_276_800),
    _keygen("FPGA, 8 multipliers, Trivium", None, 408_988),
)
RECORDS = {
    n: FrodoDesign("FPGA, SHAKE", _LIGHTSEC, cycles, n, "SHAKE")
    for n, cycles in {
        640: (132_221, 135_152, 137_846),
        976: (296_318, 301_562, 305_444),
        1344: (536_007, 544_191, 546_776),
    }.items()
}
DESIGNS = (
    *THESIS_TABLE_4_3[1:3],
    FrodoDesign("Cortex-M4, SHAKE", _PQM4, (77_984_424, 78_893_964, 78_341_812), 640, "SHAKE"),
    FrodoDesign("Cortex-M4, AES", _BOS, (41_681_042, 45_758_155, 46_720_217), 640, "AES"),
    FrodoDesign(
        "M4, xoshiro (not FrodoKEM)", _BOS, (14_042_899, 14_657_940, 15_456_163), 640, None
    ),
    FrodoDesign(
        "FPGA, Trivium (not FrodoKEM)",
        f"{HOWE_SOURCE}, section 4, for 16 multipliers",
        tuple(map(HOWE_DESIGNS[-1].cycles_of, Operation)),
        640,
        None,
    ),
    *RECORDS.values(),
)


def designs_for(variant_name: str) -> list[FrodoDesign]:
    """Those of the same size, with the same generator of A or with one outside the standard."""
    return [
        design
        for variant in VARIANTS
        if variant.name == variant_name
        for design in DESIGNS
        if design.n == variant.n and design.generator in (variant.generator, None)
    ]


def _howe_curve(operation: Operation) -> PublishedCurve:
    points = [
        (
            f"{design.multipliers} multiplier{'s' * (design.multipliers > 1)}",
            design.slices_of(operation),
            design.cycles_of(operation),
        )
        for design in HOWE_DESIGNS
    ]
    return PublishedCurve("Howe et al., 2021", "Artix-7 slices; Trivium, so not FrodoKEM", points)


def published(variant_name: str) -> Published:
    designs = designs_for(variant_name)
    with_howe = any(design.n == HOWE_N for design in designs)
    note = "Most are for an earlier round of FrodoKEM. The thesis's core is a CV32E40P too."
    return Published(designs, note, {op: _howe_curve(op) for op in Operation if with_howe})
