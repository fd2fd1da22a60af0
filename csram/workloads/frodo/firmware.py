"""Builds an implementation's firmware for one variant and one hardware configuration."""

from collections.abc import Iterable
from dataclasses import dataclass

from csram.build.firmware import Source, build_firmware
from csram.build.program import Program
from csram.config import HardwareConfig
from csram.support.resources import source_dir
from csram.workloads.frodo.implementations import Implementation, Part
from csram.workloads.frodo.protections import Protection
from csram.workloads.frodo.variants import Variant
from csram.workloads.room import build_within

DRIVER = Part(("main.c",))
WARNINGS = ("-Wall", "-Wextra", "-Werror")


@dataclass(frozen=True)
class Target:
    """All that decides one firmware image. Refuses hardware that lacks its instructions."""

    variant: Variant
    implementation: Implementation
    config: HardwareConfig
    protection: Protection | None = None

    def __post_init__(self) -> None:
        if self.protection:
            self.protection.check(self.implementation.name, self.config.bank_bytes)
        self.implementation.check_hardware(self.config)

    @property
    def parts(self) -> tuple[Part, ...]:
        added = [self.protection.parts[self.implementation.name]] if self.protection else []
        return *self.implementation.parts(self.variant.generator, self.config), *added

    @property
    def rough_cycles(self) -> int:
        return self.variant.n**2 * self.implementation.rough_cycles_per_entry

    def build(self, driver: Part | None = None) -> Program:
        driver = driver or (self.protection and self.protection.driver) or DRIVER
        link_flags = self.protection.link_flags if self.protection else ()
        files = sources(self.variant, (driver, *self.parts))
        what = f"{self.variant.name} by {self.implementation.name}"
        return build_within(self.config, lambda each: build_firmware(each, files, link_flags), what)


def sources(variant: Variant, parts: Iterable[Part]) -> list[Source]:
    """A file that several parts name is compiled once."""
    folder = source_dir("sw") / "frodo"
    common = (f"-I{folder}", *WARNINGS, *_definitions(variant))
    flags = {file: part.flags for part in parts for file in part.files}
    return [Source(folder / file, (*common, *own)) for file, own in flags.items()]


def _definitions(variant: Variant) -> list[str]:
    values = {
        "N": variant.n,
        "LOG_Q": variant.log_q,
        "MESSAGE_BITS": variant.message_bits,
        "SEED_SE_BYTES": variant.seed_se_bytes,
        "SALT_BYTES": variant.salt_bytes,
        "HASH_RATE": variant.hash_rate,
        "NOISE_TABLE": ",".join(map(str, variant.noise_table)),
    }
    return [f"-DFRODO_{name}={value}" for name, value in values.items()]
