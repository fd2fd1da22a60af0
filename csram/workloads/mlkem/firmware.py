"""What ML-KEM's firmware is built from, for one variant and one hardware configuration."""

from collections.abc import Mapping
from dataclasses import dataclass

from csram.workloads.kem.firmware import KemTarget, Part
from csram.workloads.mlkem.implementations import Implementation
from csram.workloads.mlkem.variants import DEFAULT_VARIANT, Variant

PHASES = ("matrix", "noise", "ntt", "multiply", "hash", "encode", "other")


@dataclass(frozen=True)
class Target(KemTarget[Variant, Implementation]):
    workload = "ML-KEM"
    prefix = "mlkem"
    phases = PHASES

    @property
    def parts(self) -> tuple[Part, ...]:
        implementation = self.implementation
        core = Part(("kem.c", "api.c"), implementation.core_flags)
        wipe = Part(("wipe_stack.S",), (f"-DMLKEM_STACK_BYTES={implementation.stack_bytes}",))
        return core, wipe, *implementation.parts

    @property
    def macros(self) -> Mapping[str, object]:
        return {"K": self.variant.k}

    @property
    def link_flags(self) -> tuple[str, ...]:
        return self.implementation.link_flags

    @property
    def rough_cycles(self) -> int:
        return self.implementation.rough_cycles * self.variant.k**2 // DEFAULT_VARIANT.k**2
