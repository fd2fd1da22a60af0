"""Published costs, to show beside the measured ones."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BeforeAndAfter:
    before: float
    after: float

    @property
    def percent(self) -> float:
        return 100 * (self.after / self.before - 1)


THESIS_SOURCE = "K. Rogacheva, MSc thesis, Politecnico di Torino, 2023, Tables 3.1 to 3.3"
THESIS_DESIGNS = ("base", "mac16")
THESIS_LINE_BITS = 128
# It names no library, no activity, and no unit for area or time. We take um2 and ps; its leakage is
# in uW, as its totals show.
THESIS = {
    "alu_um2": ("ALU area, um2", BeforeAndAfter(5699.00, 8240.13)),
    "csram_um2": ("C-SRAM area, um2", BeforeAndAfter(595808.96, 597440.28)),
    "internal_mw": ("internal power, mW", BeforeAndAfter(4.5945, 4.5852)),
    "switching_mw": ("switching power, mW", BeforeAndAfter(0.3058, 0.2233)),
    "leakage_mw": ("leakage, mW", BeforeAndAfter(3.727, 3.7388)),
    "total_mw": ("total power, mW", BeforeAndAfter(8.6282, 8.5473)),
    "critical_path_ns": ("critical path, ns", BeforeAndAfter(4.82159, 4.98405)),
    "slack_ns": ("slack, ns", BeforeAndAfter(0.00756, 0.00048)),
}
# All its other figures are of the whole C-SRAM.
THESIS_WITHOUT_ARRAY = ("alu_um2",)


@dataclass(frozen=True)
class FpgaDesign:
    """FrodoKEM-640 on an Artix-7. None marks a figure that we do not have."""

    name: str
    source: str
    luts: int
    flip_flops: int | None
    dsps: int | None
    brams: float


_HOWE = "Howe et al., 2021, Tables 3 to 5"
FPGA_DESIGNS = (
    FpgaDesign(
        "SHAKE, all three operations",
        "sec-int/lightsec_25_frodokem, commit 0af56d6",
        *(12438, None, None, 8),
    ),
    FpgaDesign("keygen, 8 multipliers, Trivium", _HOWE, 1679, 1570, 8, 0),
    FpgaDesign("encaps, 8 multipliers, Trivium", _HOWE, 5155, 3356, 8, 0),
    FpgaDesign("decaps, 8 multipliers, Trivium", _HOWE, 5476, 3479, 8, 12.5),
)
