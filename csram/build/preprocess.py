"""A source's preprocessed text, which is kept for as long as nothing that decides it changes.

What decides it is the compiler, its arguments, and what lies in each place where an #include might
look: a header that appears there matters as much as one that is edited.
"""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from csram.build.toolchain import prerequisites
from csram.build.watching import content
from csram.support.cache import keep_note, read_note
from csram.support.errors import InputError
from csram.support.scratch import scratch_folder

Compiler = Callable[..., str]  # takes further arguments, and returns what it printed

_ENVIRONMENT = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")
# These depend on the clock, or on a file that the compiler does not report.
_UNTRACKED = re.compile(rb"__(has_include|has_embed|DATE__|TIME__|TIMESTAMP__)|#\s*embed")
_STAND_IN = re.compile(rb"#\s*(ifndef|define)\s+__has_include\b")  # as picolibc has
# What -dI adds to the text, and -v to the log.
_INCLUDE = re.compile(r'^#(?:include|include_next|import) [<"](.*)[>"]', re.MULTILINE)
_SEARCHED = re.compile(r"search starts here:\n(.*)End of search list", re.DOTALL)
_IGNORED = re.compile(r'^ignoring \w+ directory "(.*)"', re.MULTILINE)


@dataclass(frozen=True)
class Expansion:
    text: str
    headers: list[str]  # those that were read


def _is_tracked(files: Sequence[str], flags: Sequence[str]) -> bool:
    forced = any(flag.startswith(("-include", "-imacros")) for flag in flags)
    if forced or not all(Path(file).is_file() for file in files):
        return False
    texts = [*map(os.fsencode, flags), *(Path(file).read_bytes() for file in files)]
    spliced = re.sub(rb"\\\s*\n", b"", b"\n".join(texts))
    return not _UNTRACKED.search(_STAND_IN.sub(b"", spliced))


def _places(files: Sequence[str], text: str, log: str) -> set[str]:
    """Each name that was included, in each folder that could have been searched for it."""
    folders = {str(Path(file).parent) for file in files} | set(_IGNORED.findall(log))
    listed = "".join(_SEARCHED.findall(log)).splitlines()
    folders |= {line[1:] for line in listed if line.startswith(" ")}
    names = set(_INCLUDE.findall(text))
    return {*files, *(str(Path(folder, name)) for folder in folders for name in names)}


def _run(gcc: Compiler, *more: str) -> tuple[Expansion, str]:
    with scratch_folder() as scratch:
        # To a file, so that an #error is not lost among the text.
        file, rule = scratch / "expanded", scratch / "rule"
        log = gcc(
            "-E", "-dI", "-w", "-fno-working-directory", "-MD", "-MF", rule, *more, "-o", file
        )
        return Expansion(file.read_text(errors="backslashreplace"), prerequisites(rule)[1:]), log


class Preprocessor:
    """For one build, whose sources share most of their headers."""

    def __init__(self, toolchain: str) -> None:
        self._contents: dict[str, str | None] = {}
        self._toolchain = toolchain

    def _holds(self, place: str, was: str | None) -> bool:
        if place not in self._contents:
            self._contents[place] = content(place)
        return self._contents[place] == was

    def expand(self, gcc: Compiler, source: Path, flags: Sequence[str]) -> Expansion:
        """`gcc` is bound to this source and these flags, which are all understood."""
        key = [self._toolchain, *(os.environ.get(v, "") for v in _ENVIRONMENT), str(source), *flags]
        note = read_note("expansion", key)
        if note and all(self._holds(*each) for each in note["places"].items()):
            return Expansion(note["text"], note["headers"])

        try:
            expansion, log = _run(gcc, "-v")
        except InputError:
            _run(gcc)  # fails likewise, with the error alone
            raise
        files = [str(source), *expansion.headers]
        if _SEARCHED.search(log) and _is_tracked(files, flags):
            places = {place: content(place) for place in _places(files, expansion.text, log)}
            # An edit made since the first pass would pair new contents with the old text.
            if expand_afresh(gcc) == expansion:
                keep_note("expansion", key, vars(expansion) | {"places": places})
        return expansion


def expand_afresh(gcc: Compiler) -> Expansion:
    return _run(gcc)[0]
