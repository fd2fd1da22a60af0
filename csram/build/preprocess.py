"""A source's preprocessed text, which is kept for as long as nothing that decides it changes.

What decides it is the compiler, its arguments, and what lies in each place where an #include might
look: a header that appears there matters as much as one that is edited.
"""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from csram.support import tools
from csram.support.cache import identity, keep_note, read_note
from csram.support.errors import InputError

Compiler = Callable[..., str]  # takes further arguments, and returns what it printed

_ENVIRONMENT = ("CPATH", "C_INCLUDE_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "PATH")
# The flags that make the preprocessor read nothing but through an #include.
_PLAIN_FLAG = re.compile(
    r"[^-@]|-(?!Wp,|fplugin)([DUILOTWfglmw]|std=|i(dirafter|system|quote)|Xassembler|pedantic)"
)
# These depend on the clock, or on a file that the compiler does not report.
_UNTRACKED = re.compile(rb"__(has_include|has_embed|DATE__|TIME__|TIMESTAMP__)|#\s*embed")
_STAND_IN = re.compile(rb"#\s*(ifndef|define)\s+__has_include\b")  # as picolibc has
# What -dI adds to the text, and -H and -v to the log.
_INCLUDE = re.compile(r'^#(?:include|include_next|import) [<"](.*)[>"]', re.MULTILINE)
_HEADER = re.compile(r"^\.+ (.+)", re.MULTILINE)
_SEARCHED = re.compile(r"search starts here:\n(.*)End of search list", re.DOTALL)
_IGNORED = re.compile(r'^ignoring \w+ directory "(.*)"', re.MULTILINE)
_PART = re.compile(r'^(?:Reading specs from (.+)| "?(/.*?/cc1)"? )', re.MULTILINE)


@dataclass(frozen=True)
class Expansion:
    text: str
    headers: list[str]  # those that were read


def _content(path: str) -> str | None:
    """A digest, or None where there is no file to read."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123, for thousands of paths
            return hashlib.sha256(file.read()).hexdigest()
    except OSError:
        return None


def _is_tracked(files: Sequence[str], flags: Sequence[str]) -> bool:
    if not all(map(_PLAIN_FLAG.match, flags)) or not all(Path(f).is_file() for f in files):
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


def _run(gcc: Compiler, *more: str) -> tuple[str, str]:
    with tempfile.TemporaryDirectory(prefix="csram-") as scratch:
        # To a file, so that an #error is not lost among the text.
        file = Path(scratch, "expanded")
        log = gcc("-E", "-dI", "-w", "-fno-working-directory", *more, "-o", file)
        return file.read_text(errors="replace"), log


class Preprocessor:
    """For one build, whose sources share most of their headers."""

    def __init__(self) -> None:
        self._contents: dict[str, str | None] = {}
        self.compiler = tools.fingerprint(tools.RISCV_GCC)

    def _holds(self, place: str, content: str | None) -> bool:
        if place not in self._contents:
            self._contents[place] = _content(place)
        return self._contents[place] == content

    def expand(self, gcc: Compiler, source: Path, flags: Sequence[str]) -> Expansion:
        """`gcc` is bound to this source and these flags."""
        key = [self.compiler, *(os.environ.get(v, "") for v in _ENVIRONMENT), str(source), *flags]
        note = read_note("expansion", key)
        if (
            note
            and all(self._holds(*each) for each in note["places"].items())
            and all(identity(part) == was for part, was in note["parts"].items())
        ):
            return Expansion(note["text"], note["headers"])

        try:
            text, log = _run(gcc, "-H", "-v")
        except InputError:
            _run(gcc)  # fails likewise, with the error alone
            raise
        headers = list(dict.fromkeys(_HEADER.findall(log)))
        files = [str(source), *headers]
        if _SEARCHED.search(log) and _is_tracked(files, flags):
            places = {place: _content(place) for place in _places(files, text, log)}
            parts = {part: identity(part) for part in map("".join, _PART.findall(log))}
            # An edit made since the first pass would pair new contents with the old text.
            if _run(gcc)[0] == text:
                note = {"text": text, "headers": headers, "places": places, "parts": parts}
                keep_note("expansion", key, note)
        return Expansion(text, headers)
