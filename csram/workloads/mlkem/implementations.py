"""ML-KEM's firmware implementations: each a choice of link-time parts from sw/mlkem."""

from dataclasses import dataclass

from csram.workloads.kem.firmware import FASTEST, Part


@dataclass(frozen=True)
class Implementation:
    name: str
    summary: str
    default_hw: str
    parts: tuple[Part, ...]
    """All but main.c and the core. They define what memory.h, hash.h and poly.h declare."""
    stack_bytes: int
    """What each operation wipes: a multiple of 64, and more than its deepest calls take."""
    rough_cycles: int
    """Of an operation of ML-KEM-768. Sizes progress bars."""
    extensions: tuple[str, ...] = ()
    """Those whose instructions it issues: the C-SRAM's, or "corev" for the core's."""
    core_flags: tuple[str, ...] = FASTEST
    """For kem.c and api.c."""
    link_flags: tuple[str, ...] = ()


# Each file has the scheduling that leaves it the fewest stalls after loads.
_AS_WRITTEN = ("-fno-schedule-insns2",)
_LOADS_FIRST = ("-fschedule-insns", "-fsched-pressure")
_LOADS_EARLIER = ("-mtune=sifive-7-series",)
_ARITHMETIC_ON_CPU = {
    ("in_ram/memory.c", "in_ram/matrix.c", "in_ram/sift.S", "in_ram/multiply.c"): _AS_WRITTEN,
    ("in_ram/no_background.c",): (),
    ("in_ram/add.c", "in_ram/encode.c"): _LOADS_FIRST,
    ("in_ram/ntt.c",): _LOADS_EARLIER,
}
_KECCAK_ON_CPU = Part(("in_ram/symmetric_cpu.c", "../lib/fips202_cpu.c", "../lib/keccak_f1600.S"))
_KECCAK_IN_ENGINE = Part(("in_ram/symmetric_engine.c",), (*FASTEST, *_LOADS_FIRST))


def _in_ram(keccak: Part, *flags: str) -> tuple[Part, ...]:
    common = (*FASTEST, "-falign-loops=4", *flags)
    return *(Part(files, (*common, *own)) for files, own in _ARITHMETIC_ON_CPU.items()), keccak


_OPT = Implementation(
    "opt",
    "tuned RV32IMC code",
    default_hw="plain",
    parts=_in_ram(_KECCAK_ON_CPU),
    stack_bytes=960,
    rough_cycles=700_000,
)

_OPT_HASH = Implementation(
    "opt-hash",
    "opt, with SHA-3 and SHAKE in the C-SRAM's engine",
    default_hw="hash",
    extensions=("keccak",),
    parts=_in_ram(_KECCAK_IN_ENGINE),
    stack_bytes=320,
    rough_cycles=110_000,
)

_COREV = "-DMLKEM_COREV"

_SIMD = Implementation(
    "simd",
    "opt, with the CORE-V core's dot products, shifting multiplies and bit fields",
    default_hw="corev",
    extensions=("corev",),
    parts=_in_ram(_KECCAK_ON_CPU, _COREV),
    stack_bytes=960,
    rough_cycles=600_000,
)

_SIMD_HASH = Implementation(
    "simd-hash",
    "simd, with the same engine: the best CPU code that has it",
    default_hw="corev-hash",
    extensions=("corev", "keccak"),
    parts=_in_ram(_KECCAK_IN_ENGINE, _COREV),
    stack_bytes=320,
    rough_cycles=80_000,
)

_IN_CSRAM = ("memory", "hash", "matrix", "noise", "twiddles", "ntt", "products", "encoding")
# Optimised as one program, so that each command's fields are constants. GCC would keep those in
# every register that it has, and saving the registers costs more than that gains.
_FEWER_REGISTERS = tuple(f"-ffixed-s{number}" for number in range(4, 12))
_LINK_TIME = ("-flto", "-flto-partition=one", "-fno-var-tracking")
_AS_ONE = (*FASTEST, *_LINK_TIME, *_FEWER_REGISTERS, "-DMLKEM_FLATTEN")

_NMC_FULL = Implementation(
    "nmc-full",
    "hashing, sampling, arithmetic, encoding and the comparison in the memory",
    default_hw="lattice",
    extensions=(
        *("sequencer", "keccak", "dma", "mac16", "lanes", "sampling", "interleave", "unzip"),
        *("modadd", "modmul", "lowpack", "sift"),
    ),
    parts=(Part(tuple(f"in_csram/{name}.c" for name in _IN_CSRAM), _AS_ONE),),
    stack_bytes=128,
    rough_cycles=10_000,
    core_flags=_AS_ONE,
    link_flags=_AS_ONE,
)

# From the plainest hardware to the richest.
IMPLEMENTATIONS = (
    _OPT,
    _SIMD,
    _OPT_HASH,
    _SIMD_HASH,
    _NMC_FULL,
)
DEFAULT_IMPLEMENTATION = "nmc-full"
