"""The implementations of `lwe_mul_add`, and the firmware and RAM that a shape needs."""

from dataclasses import dataclass, replace

from csram.build.firmware import Source, build_firmware
from csram.build.program import Program
from csram.config import HardwareConfig
from csram.support.errors import InputError
from csram.support.resources import source_dir
from csram.workloads.frodo.implementations import THESIS_FLAGS
from csram.workloads.kem.firmware import FASTEST, WARNINGS
from csram.workloads.room import build_within

# Each size of RAM is a model to build, so there are few.
RAM_SIZES = (1 << 20, 8 << 20, 64 << 20)
_FIRMWARE_BYTES = 128 << 10  # code and buffers
LEAST_CSRAM_BYTES = 32 << 10


@dataclass(frozen=True)
class Kernel:
    name: str
    summary: str
    default_hw: str
    files: tuple[str, ...]  # relative to sw/matmul
    rough_cycles_per_product: float  # only sets the length of progress bars
    extensions: tuple[str, ...] = ()
    flags: tuple[str, ...] = FASTEST

    @property
    def uses_csram(self) -> bool:
        return "mac16" in self.extensions

    def check_hardware(self, config: HardwareConfig) -> None:
        config.require(self.extensions, self.name, self.default_hw)
        if self.uses_csram and config.size_bytes < LEAST_CSRAM_BYTES:
            raise InputError(
                f"{self.name} needs {LEAST_CSRAM_BYTES >> 10} KiB of C-SRAM;"
                f" {config.name} has {config.size_bytes >> 10}"
            )

    def build(self, config: HardwareConfig) -> Program:
        """One image serves every shape that fits the configuration's RAM."""
        folder = source_dir("sw") / "matmul"
        common = (f"-I{folder.parent / 'frodo'}", *WARNINGS)
        main = Source(folder / "main.c", (*common, *FASTEST, f"-DLWE_ENTRIES={capacity(config)}"))
        own = (Source(folder / file, (*common, *self.flags)) for file in self.files)
        sources = [main, *own]
        return build_within(config, lambda each: build_firmware(each, sources), self.name)


KERNELS = {
    kernel.name: kernel
    for kernel in (
        Kernel(
            "ref",
            "the plain triple loop",
            default_hw="plain",
            files=("ref.c",),
            flags=THESIS_FLAGS,
            rough_cycles_per_product=12,
        ),
        Kernel(
            "opt",
            "4 x 4 tiles in RV32IM assembly",
            default_hw="plain",
            files=("tiles.c", "opt.c", "opt_tile.S"),
            rough_cycles_per_product=2.6,
        ),
        Kernel(
            "simd",
            "4 x 4 tiles by packed dot products",
            default_hw="corev",
            files=("tiles.c", "simd.c", "../frodo/products/simd_tiles.S"),
            extensions=("corev",),
            rough_cycles_per_product=0.8,
        ),
        Kernel(
            "nmc-opt",
            "FFMAC16 on broadcast entries of A, issued by the CPU",
            default_hw="mac16",
            files=("nmc_opt.c", "blocks.c"),
            extensions=("mac16",),
            rough_cycles_per_product=0.28,
        ),
        Kernel(
            "nmc-full",
            "S transposed in the memory; sequenced dot products beside the copies",
            default_hw="full",
            files=("nmc_full.c", "blocks.c"),
            extensions=("mac16", "sequencer", "lanes", "interleave"),
            rough_cycles_per_product=0.13,
        ),
    )
}
DEFAULT_KERNEL = "nmc-full"


def capacity(config: HardwareConfig) -> int:
    """The entries that RAM holds beside the stack and the firmware."""
    return (config.ram_bytes - config.stack_bytes - _FIRMWARE_BYTES) // 2


def with_ram_for(entries: int, config: HardwareConfig) -> HardwareConfig:
    """The configuration itself if its RAM will do."""
    choices = (config, *(replace(config, ram_bytes=size) for size in RAM_SIZES))
    return next(choice for choice in choices if capacity(choice) >= entries)
