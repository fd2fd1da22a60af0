"""Loads the model.py of an extension.

An ALU extension's has one function for each entry; `csram.isa.lanes` says what they receive. An
engine's has a class `Engine` with one method for each entry, and so has a unit with state, whose
class is `Unit`. docs/reference/extensions.md lists what they can ask for.
"""

import inspect
import runpy
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from csram.config import HardwareConfig
from csram.isa.extension_file import Entry, ExtensionFile
from csram.isa.table import Extension
from csram.support.errors import InputError

_WHOLE = (int, np.integer, np.bool_)


@dataclass(frozen=True)
class Behaviour:
    path: Path
    name: str
    function: Callable[..., Any]
    wants: tuple[str, ...]
    options: Mapping[str, int]

    def perform(self, offered: Mapping[str, Any]) -> None:
        """An instruction with no destination."""
        self._call(offered)

    def lanes(self, offered: Mapping[str, Any]) -> Any:
        """An ALU instruction's result: every lane, or one number for them all."""
        result, count = self._call(offered), offered["lanes"]
        lanes = result if isinstance(result, np.ndarray) else np.array(result, dtype=object)
        is_whole = lanes.dtype.kind in "biu" or all(isinstance(x, _WHOLE) for x in lanes.flat)
        if not is_whole or lanes.shape not in ((), (count,)):
            raise self._refusal(f"one integer or {count} of them", result)
        return lanes

    def data(self, offered: Mapping[str, Any], size: int) -> bytes:
        """An engine's result: `size` bytes."""
        result = self._call(offered)
        if not isinstance(result, bytes | bytearray) or len(result) != size:
            raise self._refusal(f"{size} bytes", result)
        return bytes(result)

    def _call(self, offered: Mapping[str, Any]) -> Any:
        known = {**offered, "options": self.options}
        try:
            return self.function(**{name: known[name] for name in self.wants})
        except Exception as error:
            raise _failure(self.path, error) from None

    def _refusal(self, expected: str, result: object) -> InputError:
        return InputError(f"{self.path}: {self.name} must return {expected}, not {result!r:.200}")


def _failure(path: Path, error: Exception) -> InputError:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f":{frame.lineno}" for frame in frames if frame.filename == str(path)]
    return InputError(f"{path}{lines[-1] if lines else ''}: {type(error).__name__}: {error}")


def _offered(file: ExtensionFile, entry: Entry) -> list[str]:
    """Only what the hardware gives this entry's unit."""
    parameters = [parameter.name for parameter in file.parameter]
    if file.kind == "engine":
        return ["source", "dest", "dest_bytes", "imm", "options", *parameters]
    given = {
        "a": "source1" in entry.fields,
        "b": "source2" in entry.fields,
        "register": entry.reads_register,
        "imm": "immediate" in entry.fields,
    }
    operands = (name for name, is_given in given.items() if is_given)
    return [*operands, "width", "lanes", "options", *parameters]


class ExtensionModel:
    """An extension's model.py, as after a reset."""

    def __init__(self, extension: Extension, config: HardwareConfig) -> None:
        self._file, self._path = extension.file, extension.folder / "model.py"
        self._options = {
            o: config.option_values[f"{extension.name}_{o}"] for o in self._file.options
        }
        self._class = "Engine" if self._file.kind == "engine" else "Unit" * self._file.state
        self._entries = [entry for entry in self._file.instruction if not entry.executes]
        self._instance: object = None
        self.behaviours: dict[str, Behaviour] = {}  # for the entries that it runs itself
        if self._file.kind != "control" and self._entries:
            try:
                self._members = runpy.run_path(str(self._path))
            except Exception as error:
                raise _failure(self._path, error) from None
            self.reset()

    def reset(self) -> None:
        members = self._members
        if self._class and self._class not in members:
            why = "an engine" if self._class == "Engine" else "a unit with state"
            raise InputError(f"{self._path} has no class {self._class}, which {why} needs")
        if self._class:
            try:
                self._instance = members[self._class]()
                members = dict(inspect.getmembers(self._instance))
            except Exception as error:
                raise _failure(self._path, error) from None
        self.behaviours = {entry.name: self._behaviour(entry, members) for entry in self._entries}
        if self._file.status:
            self.status()

    def status(self) -> int:
        status = getattr(self._instance, "status", None)
        if not isinstance(status, _WHOLE):
            raise InputError(f"{self._path}: Engine.status must be an integer, not {status!r:.200}")
        return int(status) & 0xFFFF_FFFF

    def _behaviour(self, entry: Entry, members: Mapping[str, Any]) -> Behaviour:
        name, offered = entry.name, _offered(self._file, entry)
        function = members.get(f"{name}_") or members.get(name)
        if not callable(function):
            missing = f"method {self._class}.{name}" if self._class else f"function {name}"
            raise InputError(f"{self._path} has no {missing}")
        wants = tuple(inspect.signature(function).parameters)
        if unknown := [wanted for wanted in wants if wanted not in offered]:
            hint = "; set reads_register = true" if "register" in unknown else ""
            raise InputError(
                f"{self._path}: {name} asks for {unknown[0]}, but its entry in extension.toml gives"
                f" only {', '.join(offered)}{hint}"
            )
        return Behaviour(self._path, name, function, wants, self._options)
