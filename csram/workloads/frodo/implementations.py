"""The firmware implementations: each a choice of link-time parts from sw/frodo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from csram.config import HardwareConfig, load_config
from csram.support.errors import InputError
from csram.support.inputs import Limit, require_file
from csram.workloads.frodo.variants import Generator
from csram.workloads.kem.firmware import FASTEST, Part

# -Os aligns no loop, and a jump to a misaligned instruction costs a cycle. Without compressed
# instructions every loop is aligned, so the untuned products never lose 8% to chance.
THESIS_FLAGS = ("-Os", "-march=rv32im")

CORE = Part(("kem.c", "randombytes.c", "../lib/bytes.c", "wipe_stack.S"))

_KECCAK = ("../lib/fips202_cpu.c", "../lib/keccak_f1600.S")
CPU_HASH = Part(("symmetric/hash_cpu.c", *_KECCAK))
CPU_GENERATORS: Mapping[Generator, Part] = {
    "SHAKE": Part(("symmetric/gen_a_shake.c", *_KECCAK)),
    "AES": Part(("symmetric/gen_a_aes.c",)),
    "xoshiro": Part(("symmetric/gen_a_xoshiro.c",)),
    "trivium": Part(("symmetric/gen_a_trivium.c",)),
}

_ROW_INPUTS = "symmetric/row_inputs.c"
ENGINE_GENERATORS: Mapping[Generator, Part] = {
    **CPU_GENERATORS,
    "SHAKE": Part(("symmetric/gen_a_shake_engine.c", _ROW_INPUTS)),
    "AES": Part(("symmetric/gen_a_aes_engine.c", _ROW_INPUTS)),
}
OPTIONAL_ENGINES: Mapping[Generator, Part] = {
    "xoshiro": Part(("symmetric/gen_a_xoshiro_engine.c",)),
    "trivium": Part(("symmetric/gen_a_trivium_engine.c",)),
}
_OPT_PRODUCTS = ("products/opt.c", "products/opt_tiles.S")
_SIMD_PRODUCTS = ("products/simd.c", "products/simd_tiles.S")
_A_IN_CSRAM = (*FASTEST, "-DFRODO_A_PLACEMENT=CSRAM_BANK(0)")
_ENGINE_HASH = Part(("symmetric/hash_engine.c", "../lib/fips202_engine.c"))

_IN_RAM = ("matrix/in_ram.c", "matrix/packing.c")
RAM_MATRICES = Part((*_IN_RAM, "matrix/noise_cpu.c"))


@dataclass(frozen=True)
class Implementation:
    name: str
    summary: str
    default_hw: str
    products: Part
    extensions: tuple[str, ...] = ()
    """The extensions whose instructions it issues: the C-SRAM's, or "corev" for the core's."""
    matrices: Part = RAM_MATRICES
    hash: Part = CPU_HASH
    generators: Mapping[Generator, Part] = field(default_factory=lambda: CPU_GENERATORS)
    optional_engines: Mapping[Generator, Part] = field(default_factory=dict)
    """Generators that it prefers, on hardware with the extension of the same name."""
    definitions: tuple[str, ...] = ()
    """Flags for all of its parts."""
    rough_cycles_per_entry: int = 175
    """An operation's cycles for each entry of A. Sizes progress bars, and tells long runs."""

    def parts(self, generator: Generator, config: HardwareConfig) -> tuple[Part, ...]:
        in_engine = generator in self.optional_engines and config.has(generator)
        generators = self.optional_engines if in_engine else self.generators
        parts = CORE, self.matrices, self.products, self.hash, generators[generator]
        return tuple(replace(part, flags=(*part.flags, *self.definitions)) for part in parts)

    def hardware(
        self,
        generator: Generator,
        hw: str | HardwareConfig | None = None,
        line_bits: int | None = None,
        banks: int | None = None,
        ext: Sequence[str] = (),
    ) -> HardwareConfig:
        """`hw` as it is; or else the default, with the generator's engine if it can use one."""
        if not hw and generator in self.optional_engines:
            ext = (*ext, generator)
        return load_config(hw or self.default_hw, line_bits, banks, ext)


IMPLEMENTATIONS = (
    Implementation(
        "ref",
        "the thesis's reference: plain loops on the CPU",
        default_hw="plain",
        products=Part(("products/ref.c",), THESIS_FLAGS),
        rough_cycles_per_entry=250,
    ),
    Implementation(
        "opt",
        "tuned RV32IMC code",
        default_hw="plain",
        products=Part(_OPT_PRODUCTS),
    ),
    Implementation(
        "simd",
        "packed dot products and hardware loops on the CORE-V core",
        default_hw="corev",
        extensions=("corev",),
        products=Part(_SIMD_PRODUCTS),
    ),
    Implementation(
        "nmc",
        "the thesis's first implementation: products by FFMAC16",
        default_hw="mac16",
        extensions=("mac16",),
        products=Part(("products/nmc.c", "products/nmc_errors_cpu.c"), THESIS_FLAGS),
    ),
    Implementation(
        "nmc-add",
        "the thesis's second: errors added by ADD16 too",
        default_hw="mac16",
        extensions=("mac16",),
        products=Part(("products/nmc.c", "products/nmc_errors_add16.c"), THESIS_FLAGS),
    ),
    Implementation(
        "nmc-opt",
        "tuned code for the thesis's hardware",
        default_hw="mac16",
        extensions=("mac16",),
        products=Part(("products/nmc_opt.c",)),
        matrices=Part((*_IN_RAM, "matrix/noise_csram.c")),
    ),
    Implementation(
        "opt-hash",
        "opt, with SHAKE and AES in the C-SRAM's engines",
        default_hw="hash",
        extensions=("sequencer", "keccak", "aes"),
        products=Part(_OPT_PRODUCTS, _A_IN_CSRAM),
        hash=_ENGINE_HASH,
        generators=ENGINE_GENERATORS,
        rough_cycles_per_entry=22,
    ),
    Implementation(
        "simd-hash",
        "simd, with the same engines: the best CPU code that has them",
        default_hw="corev-hash",
        extensions=("corev", "sequencer", "keccak", "aes"),
        products=Part(_SIMD_PRODUCTS, _A_IN_CSRAM),
        hash=_ENGINE_HASH,
        generators=ENGINE_GENERATORS,
        rough_cycles_per_entry=9,
    ),
    Implementation(
        "nmc-full",
        "generation, sampling, products, packing and hashing in the memory",
        default_hw="full",
        extensions=("sequencer", "lanes", "sampling", "keccak", "aes", "bitpack"),
        products=Part(("in_csram/products.c",)),
        matrices=Part(("in_csram/matrices.c", "in_csram/images.c", "in_csram/noise.c")),
        hash=Part(("in_csram/hash.c", "../lib/fips202_engine.c")),
        generators=ENGINE_GENERATORS,
        optional_engines=OPTIONAL_ENGINES,
        definitions=("-DFRODO_WANTS_DMA",),
        rough_cycles_per_entry=1,
    ),
)
DEFAULT_IMPLEMENTATION = "nmc-opt"


def _own_products(path: Path) -> Implementation:
    if not path.exists():
        raise InputError(f"there is no file {path}")
    require_file(path, Limit.SOURCE)
    return Implementation(
        str(path),
        "a user's matrix products",
        default_hw="mac16",
        products=Part((str(path.absolute()),), (*FASTEST, "-Wno-error", "-xc")),
    )


def find_implementation(name: str) -> Implementation:
    """The implementation called `name`, in any letter case; or the products in a C file."""
    if name.lower().endswith(".c"):
        return _own_products(Path(name))
    for implementation in IMPLEMENTATIONS:
        if implementation.name == name.strip().casefold():
            return implementation
    known = ", ".join(implementation.name for implementation in IMPLEMENTATIONS)
    raise InputError(f"unknown implementation {name!r}: expected a C file or one of {known}")
