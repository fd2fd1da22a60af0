"""Checks, before the work starts, that a file can be written and that nothing is lost by it."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from csram.support.errors import InputError
from csram.support.writing import drafting, is_stream, naming

ARRAY, PROGRAM, RESULTS = "an array", "an ELF file", "a file of results"
SOURCE = "a source file"
_SOURCE_SUFFIXES = {
    *(".c", ".h", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".inc"),
    *(".s", ".sx", ".asm", ".ld", ".lds", ".sv", ".svh", ".v", ".vh"),
    *(".py", ".ipynb", ".toml", ".lib", ".core"),
}
_OPENINGS = {b"\x93NUMPY": ARRAY, b"\x7fELF": PROGRAM, b"!<arch>": "a library"}


@dataclass(frozen=True)
class Output:
    file: Path
    kind: str | None = None  # if csram also reads such files


def _kind_of(file: Path) -> str | None:
    """Of a file that exists, if it is one of those that users give to csram."""
    suffixes = {name.suffix.lower() for name in (file, file.resolve())}
    if suffixes & _SOURCE_SUFFIXES:
        return SOURCE
    with file.open("rb") as opened:
        start = opened.read(64)
    if ".json" in suffixes and start.lstrip().startswith(b"{"):
        return RESULTS
    return next((kind for opening, kind in _OPENINGS.items() if start.startswith(opening)), None)


def _same(file: Path, other: Path) -> bool:
    if os.path.exists(file) and os.path.exists(other):  # noqa: PTH110, which never raises
        return file.samefile(other)
    return os.path.realpath(file) == os.path.realpath(other)


def _require_writable(file: Path) -> None:
    target = Path(os.path.realpath(file))  # a link is written through
    if not target.parent.is_dir():
        folder = target.parent if file.is_symlink() else file.parent
        raise InputError(f"cannot write {file}: there is no folder {folder}")
    if target.is_dir():
        raise InputError(f"cannot write {file}: it is a folder")
    if target.is_symlink():
        raise InputError(f"cannot write {file}: its links form a loop")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"cannot write {file}: permission denied")
    with drafting(file) as draft:
        draft.path.touch()


def check_outputs(
    outputs: Collection[Output], inputs: Iterable[Path] = (), arrays: Iterable[Path] = ()
) -> None:
    """Refuses a file that is an input, a source or another output, under any name or link.

    Only an array may replace one of the `arrays` that the command reads.
    """
    inputs, arrays = list(inputs), list(arrays)
    for output in outputs:
        file = output.file
        with naming(file):
            if is_stream(file):
                continue
            _require_writable(file)
            others = [*inputs, *(() if output.kind == ARRAY else arrays)]
            others += [other.file for other in outputs if other is not output]
            if clash := next((other for other in others if _same(file, other)), None):
                raise InputError(f"cannot write {file}: the run also uses it, as {clash}")
            if file.exists() and (kind := _kind_of(file)) not in (None, output.kind):
                raise InputError(f"cannot write {file}: that would overwrite {kind}")
