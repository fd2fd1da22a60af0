"""Published cycle counts of other ML-KEM designs, to show beside the measured ones."""

from csram.workloads.published import Published, PublishedDesign

# Each is a name, a source, and the cycles of the three operations by the number in ML-KEM's name.
_DESIGNS = (
    (
        "Cortex-M4, m4fspeed",
        "mupq/pqm4, benchmarks.md, commit cc2c1b99",
        {
            512: (392_423, 390_881, 428_167),
            768: (642_096, 658_754, 707_827),
            1024: (1_018_976, 1_031_565, 1_094_008),
        },
    ),
    (
        "dual-issue RV32IM (Kyber768)",
        "Ji-Peng/PQRV, Kyber/RV32/results_rv32im.txt, commit 2463d15b",
        {768: (496_086, 605_850, 577_755)},
    ),
    (
        "Adams Bridge, Caliptra's core",
        "chipsalliance/adams-bridge, docs/AdamsBridge_MLKEM.md, commit c4a921cf",
        {1024: (6_640, 7_930, 11_054)},
    ),
    (
        "FPGA, 40,304 LUTs",
        "quannguyen247/accelerator-mlkem, README, commit 41d2eab8; not peer-reviewed",
        {768: (2_021, 3_158, 5_873), 1024: (2_215, 3_376, 6_181)},
    ),
)
_NOTE = "Dedicated cores leave out the host's copies of keys and ciphertexts, which csram counts."


def published(variant_name: str) -> Published:
    designs = [
        PublishedDesign(name, source, cycles)
        for name, source, by_size in _DESIGNS
        for size, cycles in by_size.items()
        if variant_name == f"ML-KEM-{size}"
    ]
    return Published(designs, _NOTE)
