"""Cuts the compiler's and linker's output down to what names the cause."""

import re

from csram.support.tools import RISCV_GCC, install_hint

_COMPILER_LINES = 30
_LINKER_LINES = 8
# Where the linker and the cached objects are is no part of the cause.
_LINKER_PREFIX = re.compile(r"^\S*/ld: |(?:/[^/:\n]+)*/object\.o:", re.MULTILINE)
_LINKER_NOISE = re.compile(r"collect2:|in function `.*':$|more undefined references")
_UNDEFINED = re.compile(r"undefined reference to `.*'")
# The linker script's own messages. Overlaps and overflows that come with them only follow.
_DOES_NOT_FIT = re.compile(r"^(?:too much CSRAM_DATA|CSRAM_BANK data|the program does not fit).*")
# A constant that does not fit its field. The notes lead through our macros to the user's line.
_BAD_FIELD = re.compile(
    r"^.*error: call to .csram_bad_\w+. declared with attribute error: (?P<rule>.*)\n"
    r"(?:(?: .*|.*/csram\w*\.h:\d+:\d+: note: .*)\n)*"
    r"(?P<place>.*:\d+:\d+): note: in expansion of macro .*",
    re.MULTILINE,
)


def _first(lines: list[str], count: int) -> str:
    more = [f"... and {len(lines) - count} more lines"] if len(lines) > count else []
    return "\n".join([*lines[:count], *more])


def compiler_errors(log: str) -> str:
    """The first error is the one to fix; warnings before it must not push it out of sight."""
    if "picolibc.specs" in log:
        return f"picolibc is missing: {install_hint(RISCV_GCC)}"
    log = _BAD_FIELD.sub(r"\g<place>: error: a constant does not fit: \g<rule>", log)
    lines = log.strip().splitlines()
    start = next((n for n, line in enumerate(lines) if "error:" in line.lower()), 0)
    return _first(lines[start if start > _COMPILER_LINES // 2 else 0 :], _COMPILER_LINES)


def linker_errors(log: str) -> str:
    lines = [
        line for line in _LINKER_PREFIX.sub("", log).splitlines() if not _LINKER_NOISE.search(line)
    ]
    if too_big := next(filter(_DOES_NOT_FIT.match, lines), None):
        return too_big
    if any("undefined reference to `main'" in line for line in lines):
        return "the program has neither a `main` nor a global `_start`"
    if any("undefined reference to `cslib_" in line for line in lines):
        lines.insert(0, "cslib_ functions need --cflags -lcslib_cpu, or --cflags -lcslib_engine")
    by_cause: dict[str, str] = {}
    for line in lines:
        undefined = _UNDEFINED.search(line)
        by_cause.setdefault(undefined[0] if undefined else line, line)
    return _first(list(by_cause.values()), _LINKER_LINES)
