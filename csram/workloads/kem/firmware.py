"""Builds a KEM's firmware from parts that are chosen by linking."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from csram.build.firmware import Source, build_closed_firmware, build_firmware
from csram.build.program import Program
from csram.config import HardwareConfig
from csram.support.resources import source_dir
from csram.workloads.kem.scheme import P
from csram.workloads.room import build_within
from csram.workloads.workload import Impl

# GCC's scheduling before register allocation only adds spills on this core.
FASTEST = ("-O2", "-fno-schedule-insns")
WARNINGS = ("-Wall", "-Wextra", "-Werror")


@dataclass(frozen=True)
class Part:
    """Source files, relative to the KEM's folder in sw, and the flags that compile them."""

    files: tuple[str, ...]
    flags: tuple[str, ...] = FASTEST


DRIVER = Part(("main.c",))


@dataclass(frozen=True)
class KemTarget(ABC, Generic[P, Impl]):
    """All that decides one firmware image. Refuses hardware that lacks its instructions."""

    workload: ClassVar[str]
    prefix: ClassVar[str]  # names its folder in sw, and starts each of its symbols and macros
    phases: ClassVar[tuple[str, ...]]

    variant: P
    implementation: Impl
    config: HardwareConfig

    def __post_init__(self) -> None:
        implementation = self.implementation
        self.config.require(
            implementation.extensions, implementation.name, implementation.default_hw
        )

    @property
    @abstractmethod
    def parts(self) -> tuple[Part, ...]:
        """All but the driver."""

    @property
    @abstractmethod
    def macros(self) -> Mapping[str, object]:
        """Those that every file is compiled with, less the prefix."""

    @property
    @abstractmethod
    def link_flags(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def rough_cycles(self) -> int:
        """Of one operation."""

    @property
    def driver(self) -> Part:
        return DRIVER

    @property
    def own_fields(self) -> Mapping[str, Any]:
        """Those of a `KemRun` that only this KEM fills."""
        return {}

    def symbol(self, name: str) -> str:
        return f"{self.prefix}_{name}"

    def sources(self, parts: Iterable[Part]) -> list[Source]:
        """A file that several parts name is compiled once."""
        folder = source_dir("sw") / self.prefix
        macros = (f"-D{self.prefix.upper()}_{name}={value}" for name, value in self.macros.items())
        common = (f"-I{folder}", *WARNINGS, *macros)
        flags = {file: part.flags for part in parts for file in part.files}
        return [Source(folder / file, (*common, *own)) for file, own in flags.items()]

    def build(self, driver: Part | None = None) -> Program:
        files, flags = self.sources((driver or self.driver, *self.parts)), self.link_flags
        what = f"{self.variant.name} by {self.implementation.name}"
        # The usual cache links such a program anew each time, which takes seconds.
        build = build_closed_firmware if "-flto" in flags else build_firmware
        return build_within(self.config, lambda each: build(each, files, flags), what)


AnyTarget = KemTarget[Any, Any]
