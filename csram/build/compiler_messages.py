"""Cuts the compiler's and linker's output down to what names the cause."""

import re

from csram.support.tools import RISCV_GCC, install_hint

_COMPILER_LINES = 30
_LINKER_LINES = 8
_LINKER_PREFIX = re.compile(r"^\S*/ld: ", re.MULTILINE)  # no part of the cause
_LINKER_NOISE = re.compile(
    r"collect2:|in function `.*':$|more undefined references|^removing unused"
)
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
_UNKNOWN = r"(?:undefined reference to `|implicit declaration of function .|error: .)"
# What to do about an error, by a pattern that finds it.
_HINTS = {
    rf"{_UNKNOWN}(_cm_\w+|CM_[A-Z\d_]+\b)(?!.*(passed|requires|redeclared))": (
        "{0} is no instruction of csram's own; if it is one of your extension's, give that with"
        " --ext FOLDER"
    ),
    r"undefined reference to `cslib_": (
        "cslib_ functions need --cflags -lcslib_cpu, or --cflags -lcslib_engine"
    ),
    r"exception handling disabled|-fno-rtti|undefined reference to `(__cxa_(throw|begin_catch)"
    r"|__gxx_personality|vtable for __cxxabiv1)": "C++ runs without exceptions and without RTTI",
    r"fatal error: (\w+): No such file": (
        "<{0}> is not installed: C++ has C's library, <new> and <initializer_list>"
    ),
}


def _hints(log: str) -> list[str]:
    found = ((re.search(pattern, log), hint) for pattern, hint in _HINTS.items())
    return [hint.format(*match.groups()) for match, hint in found if match]


def _first(lines: list[str], count: int) -> str:
    more = [f"... and {len(lines) - count} more lines"] if len(lines) > count else []
    return "\n".join([*lines[:count], *more])


def compiler_errors(log: str) -> str:
    """The first error is the one to fix; warnings before it must not push it out of sight."""
    if re.search(r"cannot read spec file .picolibc\.specs", log):
        return f"picolibc is missing: {install_hint(RISCV_GCC)}"
    log = _BAD_FIELD.sub(r"\g<place>: error: a constant does not fit: \g<rule>", log)
    lines = log.strip().splitlines()
    start = next((n for n, line in enumerate(lines) if "error:" in line.lower()), 0)
    shown = _first(lines[start if start > _COMPILER_LINES // 2 else 0 :], _COMPILER_LINES)
    return "\n".join([shown, *_hints(log)])


def linker_warnings(log: str) -> str:
    """The core has no memory protection, so a segment's permissions mean nothing."""
    lines = _LINKER_PREFIX.sub("", log).splitlines(keepends=True)
    return "".join(line for line in lines if "with RWX permissions" not in line)


def linker_errors(log: str) -> str:
    lines = [
        line for line in _LINKER_PREFIX.sub("", log).splitlines() if not _LINKER_NOISE.search(line)
    ]
    if too_big := next(filter(_DOES_NOT_FIT.match, lines), None):
        return too_big
    if any("undefined reference to `main'" in line for line in lines):
        return "the program has neither a `main` nor a global `_start`"
    by_cause: dict[str, str] = {}
    for line in (*_hints(log), *lines):
        undefined = _UNDEFINED.search(line)
        by_cause.setdefault(undefined[0] if undefined else line, line)
    return _first(list(by_cause.values()), _LINKER_LINES)


def short_memory(message: str) -> str | None:
    """The key of the hardware's size, if a link failed for lack of that memory."""
    if "the program does not fit" in message:
        return "ram_bytes"
    return "size_bytes" if re.search("too much CSRAM_DATA|CSRAM_BANK data", message) else None
