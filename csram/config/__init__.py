"""A hardware configuration: the one source of the RTL's, the C headers' and the linker's sizes."""

import json
import operator
import os
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from csram.isa.table import InstructionSet, find_extension, load_instruction_set
from csram.support.errors import InputError
from csram.support.resources import source_dir
from csram.support.toml_file import Document, read_document

DEFAULT_CONFIG = "mac16"

MAX_LINES = 1 << 16  # an instruction names a line in 16 bits
# Every size is a power of two within these limits.
LIMITS = {
    "line_bits": (64, 1024),
    "banks": (1, 64),
    "size_bytes": (1 << 10, MAX_LINES * 128),
    "ram_bytes": (1 << 16, 1 << 28),
}
# The settings that `csram synth --without` turns off.
SWITCHES = {"sharing": "share_multipliers", "isolation": "isolate_operands"}


class _ConfigFile(Document):
    name: str | None = None
    line_bits: int = 128
    banks: int = 4
    size_bytes: int = 256 << 10
    ram_bytes: int = 1 << 20
    extensions: list[str]
    corev: bool = False
    share_multipliers: bool = True
    isolate_operands: bool = True
    options: dict[str, int] = Field(default_factory=dict)


@dataclass(frozen=True)
class HardwareConfig:
    name: str
    line_bits: int
    banks: int
    size_bytes: int
    ram_bytes: int
    extensions: tuple[str, ...]  # names of built-in extensions, or paths of folders
    corev: bool
    share_multipliers: bool
    isolate_operands: bool
    options: tuple[tuple[str, int], ...] = ()  # those of the extensions that have been set

    def __post_init__(self) -> None:
        for key, (least, most) in LIMITS.items():
            value = getattr(self, key)
            if not least <= value <= most or value & (value - 1):
                raise InputError(
                    f"{key} must be a power of two from {least} to {most}, not {value}"
                )
        if self.lines > MAX_LINES:
            raise InputError(
                f"{self.size_bytes} bytes in {self.line_bits}-bit lines make {self.lines} lines;"
                f" an instruction can name {MAX_LINES}"
            )
        if self.lines < 2 * self.banks:
            raise InputError(f"{self.banks} banks need two lines each; there are {self.lines}")

    def __getstate__(self) -> dict[str, Any]:
        """A pickled copy leaves behind the extensions that this one has loaded."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def line_bytes(self) -> int:
        return self.line_bits // 8

    @property
    def lines(self) -> int:
        return self.size_bytes // self.line_bytes

    @property
    def bank_bytes(self) -> int:
        return self.size_bytes // self.banks

    @property
    def stack_bytes(self) -> int:
        return self.ram_bytes // 4

    @cached_property
    def isa(self) -> InstructionSet:
        return load_instruction_set(self.extensions)

    @cached_property
    def option_values(self) -> dict[str, int]:
        """Every option of the extensions present. The first of its choices is the default."""
        choices = self.isa.options
        for name, value in self.options:
            if name not in choices:
                raise InputError(f"unknown option {name}: there are {', '.join(choices) or 'none'}")
            if value not in choices[name]:
                raise InputError(f"the option {name} must be one of {choices[name]}, not {value}")
        return {name: allowed[0] for name, allowed in choices.items()} | dict(self.options)

    def with_extension(self, folder_or_name: str) -> "HardwareConfig":
        source, extension = find_extension(folder_or_name)
        if source in self.extensions:
            return self
        name = f"{self.name}+{extension.name}"
        return replace(self, name=name, extensions=(*self.extensions, source))

    def has(self, extension: str) -> bool:
        """An extension of the C-SRAM, or "corev" for those of the core."""
        return self.corev if extension == "corev" else self.isa.has(extension)

    def require(self, extensions: Sequence[str], user: str, suitable_hw: str) -> None:
        if missing := [name for name in extensions if not self.has(name)]:
            *others, last = missing
            named = f"extensions {', '.join(others)} and {last}" if others else f"extension {last}"
            raise InputError(
                f"{user} needs the {named}, which the hardware "
                f"{self.name} lacks; it runs on --hw {suitable_hw}"
            )

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": 1,
            **self.__getstate__(),
            "extensions": list(self.extensions),
            "options": self.option_values,
        }

    def to_toml(self) -> str:
        # JSON's numbers, booleans, strings and lists are also TOML's.
        values = self.to_json()
        values |= {f"options.{name}": value for name, value in values.pop("options").items()}
        return "".join(
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items()
        )


def builtin_configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted((source_dir("hw") / "configs").glob("*.toml"))}


def load_config(
    name_or_file: str | HardwareConfig,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Sequence[str] = (),
) -> HardwareConfig:
    """Loads a built-in configuration by name, in any letter case, or a TOML file; or varies one.

    `ext` adds extensions, each a folder or a built-in one's name.
    """
    if isinstance(name_or_file, HardwareConfig):
        origin, values = name_or_file.name, name_or_file.__getstate__()
    else:
        origin, values = name_or_file, _read_values(name_or_file)
    overrides = {"line_bits": line_bits, "banks": banks}
    values |= {key: operator.index(value) for key, value in overrides.items() if value is not None}
    try:
        config = HardwareConfig(**values)
        _ = config.isa
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None
    for given in ext:
        config = config.with_extension(given)
    _ = config.option_values  # a bad extension or option is refused now, before anything is built
    return config


def _read_values(name_or_file: str) -> dict[str, Any]:
    builtin = builtin_configs()
    path = builtin.get(name_or_file.lower(), Path(name_or_file))
    if not path.exists() and not path.suffix:
        raise InputError(
            f"unknown hardware '{name_or_file}': give a TOML file or one of {', '.join(builtin)}"
        )
    values = read_document(path, _ConfigFile).model_dump(exclude={"schema_version"})
    values["name"] = values["name"] or path.stem
    values["extensions"] = tuple(
        os.path.realpath(path.parent / entry) if "/" in entry else entry.lower()
        for entry in values["extensions"]
    )
    values["options"] = tuple(values["options"].items())
    return values
