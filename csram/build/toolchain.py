"""Runs the cross compiler, and tells one installation of it from another."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from csram.build.target import TARGET_FLAGS
from csram.support import tools
from csram.support.cache import identity, keep_note, read_note
from csram.support.errors import InputError

# What the compiler, the assembler and the linker heed, beside the include path.
_ENVIRONMENT = ("COMPILER_PATH", "GCC_EXEC_PREFIX", "LIBRARY_PATH", "LDEMULATION", "GNUTARGET")
_PARTS = (
    *(f"-print-prog-name={name}" for name in ("cc1", "cc1plus", "as", "ld")),
    "-print-file-name=picolibc.specs",
)
_MAKE_WORD = re.compile(r"(?:\\[ \t]|\S)+", re.ASCII)
_MAKE_ESCAPE = re.compile(r"\\([ \t#])|\$(\$)")


def gcc(what: str, *arguments: str | Path, summarize: Callable[[str], str]) -> str:
    command = [tools.RISCV_GCC, *TARGET_FLAGS, *arguments]
    return tools.run_tool(command, what, error=InputError, summarize=summarize)


def fingerprint() -> str:
    """The assembler, the linker and picolibc come in packages of their own."""
    driver = [tools.fingerprint(tools.RISCV_GCC), *(os.environ.get(v, "") for v in _ENVIRONMENT)]
    key = [*driver, os.environ.get("PATH", "")]
    parts = read_note("toolchain", key)
    if not parts or not all(identity(part) == was != "" for part, was in parts.items()):
        found = (tools.run_tool([tools.RISCV_GCC, flag], flag).strip() for flag in _PARTS)
        keep_note("toolchain", key, parts := {part: identity(part) for part in found})
    return repr([*driver, *parts.values()])


def prerequisites(rule: Path) -> list[str]:
    """The files that a tool has listed, as a rule for make, as those that it read."""
    text = os.fsdecode(rule.read_bytes()).replace("\\\n", " ").partition(": ")[2]
    return list(dict.fromkeys(_MAKE_ESCAPE.sub(r"\1\2", word) for word in _MAKE_WORD.findall(text)))
