"""Loads the model.py of an extension.

An ALU extension's has one function for each entry; `csram.isa.lanes` says what they receive. An
engine's has a class `Engine` with one method for each entry. A method asks by name for any of
`source` (bytes), `dest_bytes`, `imm` and `options`, and returns the destination's bytes, if any.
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
from csram.isa.extension_file import Entry, Kind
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

    def lanes(self, offered: Mapping[str, Any]) -> Any:
        """An ALU instruction's result: every lane, or one number for them all."""
        result, count = self._call(offered), offered["lanes"]
        lanes = result if isinstance(result, np.ndarray) else np.array(result, dtype=object)
        is_whole = lanes.dtype.kind in "biu" or all(isinstance(x, _WHOLE) for x in lanes.flat)
        if not is_whole or lanes.shape not in ((), (count,)):
            raise self._refusal(f"one integer or {count} of them", result)
        return lanes

    def data(self, offered: Mapping[str, Any], size: int | None) -> bytes:
        """An engine's result: `size` bytes, if the instruction has a destination."""
        result = self._call(offered)
        if size is None:
            return b""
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


def _offered(kind: Kind, entry: Entry) -> list[str]:
    """Only what the hardware gives this entry's unit."""
    if kind == "engine":
        return ["source", "dest_bytes", "imm", "options"]
    given = {
        "a": "source1" in entry.fields,
        "b": "source2" in entry.fields,
        "register": entry.reads_register,
        "imm": "immediate" in entry.fields,
    }
    return [*(name for name, is_given in given.items() if is_given), "width", "lanes", "options"]


def load_behaviours(extension: Extension, config: HardwareConfig) -> dict[str, Behaviour]:
    """By entry name, for the entries that the extension runs itself. An engine starts afresh."""
    kind = extension.file.kind
    entries = [entry for entry in extension.file.instruction if not entry.executes]
    if kind == "control" or not entries:
        return {}
    path = extension.folder / "model.py"
    try:
        members = runpy.run_path(str(path))
        if kind == "engine":
            members = dict(inspect.getmembers(members["Engine"]())) if "Engine" in members else {}
    except Exception as error:
        raise _failure(path, error) from None
    options = {o: config.option_values[f"{extension.name}_{o}"] for o in extension.file.options}
    behaviours = {}
    for entry in entries:
        name, offered = entry.name, _offered(kind, entry)
        function = members.get(f"{name}_") or members.get(name)
        if not callable(function):
            missing = f"method Engine.{name}" if kind == "engine" else f"function {name}"
            raise InputError(f"{path} has no {missing}")
        wants = tuple(inspect.signature(function).parameters)
        if unknown := [wanted for wanted in wants if wanted not in offered]:
            hint = "; set reads_register = true" if "register" in unknown else ""
            raise InputError(
                f"{path}: {name} asks for {unknown[0]}, but its entry in extension.toml gives only"
                f" {', '.join(offered)}{hint}"
            )
        behaviours[name] = Behaviour(path, name, function, wants, options)
    return behaviours
