"""What FrodoKEM's firmware is built from, for one variant and one hardware configuration."""

from collections.abc import Mapping
from dataclasses import dataclass

from csram.workloads.frodo.implementations import Implementation
from csram.workloads.frodo.protections import Protection
from csram.workloads.frodo.variants import Variant
from csram.workloads.kem.firmware import DRIVER, KemTarget, Part

PHASES = ("gen_a", "matmul", "sample", "hash", "pack", "other")


@dataclass(frozen=True)
class Target(KemTarget[Variant, Implementation]):
    workload = "FrodoKEM"
    prefix = "frodo"
    phases = PHASES

    protection: Protection | None = None

    def __post_init__(self) -> None:
        if self.protection:
            self.protection.check(self.implementation.name, self.config.bank_bytes)
        super().__post_init__()

    @property
    def parts(self) -> tuple[Part, ...]:
        added = [self.protection.parts[self.implementation.name]] if self.protection else []
        return *self.implementation.parts(self.variant.generator, self.config), *added

    @property
    def macros(self) -> Mapping[str, object]:
        variant = self.variant
        return {
            "N": variant.n,
            "LOG_Q": variant.log_q,
            "MESSAGE_BITS": variant.message_bits,
            "SEED_SE_BYTES": variant.seed_se_bytes,
            "SALT_BYTES": variant.salt_bytes,
            "HASH_RATE": variant.hash_rate,
            "NOISE_TABLE": ",".join(map(str, variant.noise_table)),
        }

    @property
    def link_flags(self) -> tuple[str, ...]:
        return self.protection.link_flags if self.protection else ()

    @property
    def rough_cycles(self) -> int:
        return self.variant.n**2 * self.implementation.rough_cycles_per_entry

    @property
    def driver(self) -> Part:
        return (self.protection and self.protection.driver) or DRIVER

    @property
    def own_fields(self) -> Mapping[str, object]:
        return {
            "gen_a": self.variant.generator,
            "is_frodokem": self.variant.is_frodokem,
            "protection": self.protection.name if self.protection else None,
        }
