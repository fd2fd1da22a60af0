"""Loads the model.py of an extension.

An ALU extension's has one function for each entry; `csram.isa.lanes` says what they receive. An
engine's has a class `Engine` with one method for each entry. A method asks by name for any of
`source` (bytes), `dest_bytes` and `imm`, and returns the destination's bytes if it has one.
"""

import inspect
import runpy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from csram.errors import InputError
from csram.isa.table import Extension

_OFFERED = {
    "alu": {"a", "b", "register", "imm", "width"},
    "engine": {"source", "dest_bytes", "imm"},
}


@dataclass(frozen=True)
class Behaviour:
    function: Callable[..., Any]
    wants: tuple[str, ...]

    def __call__(self, offered: Mapping[str, Any]) -> Any:
        return self.function(*(offered[name] for name in self.wants))


def load_behaviours(extension: Extension) -> dict[str, Behaviour]:
    """By entry name, for the entries that the extension runs itself. An engine starts afresh."""
    names = [entry.name for entry in extension.file.instruction if not entry.executes]
    if extension.file.kind == "control" or not names:
        return {}
    path = extension.folder / "model.py"
    try:
        members = runpy.run_path(str(path))
        if extension.file.kind == "engine":
            members = dict(inspect.getmembers(members["Engine"]()))
    except Exception as error:
        raise InputError(f"cannot load {path}: {type(error).__name__}: {error}") from None
    behaviours = {}
    for name in names:
        function = members.get(f"{name}_") or members.get(name)
        if not callable(function):
            raise InputError(f"{path} has no function for {name}")
        wants = tuple(inspect.signature(function).parameters)
        offered = _OFFERED[extension.file.kind]
        if not set(wants) <= offered:
            raise InputError(f"{path}: {name} may ask only for {', '.join(sorted(offered))}")
        behaviours[name] = Behaviour(function, wants)
    return behaviours
