"""Finds and runs the external programs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from csram.support.cache import identity, keep_note, read_note
from csram.support.children import child, output_of
from csram.support.errors import CsramError, InputError
from csram.support.requirements import GDB as GDB
from csram.support.requirements import REQUIREMENTS
from csram.support.requirements import RISCV_GCC as RISCV_GCC
from csram.support.requirements import RISCV_OBJDUMP as RISCV_OBJDUMP
from csram.support.scratch import scratch_folder

_LOG_LINES_SHOWN = 30


def environment() -> dict[str, str]:
    """This interpreter comes first on PATH, since FuseSoC runs generators with `python3`."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    # An outer make's job server does not reach our builds, and would only draw warnings.
    kept = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
    return kept | {"PATH": path, "LANGUAGE": "C"}  # we read what the tools print


def install_hint(name: str) -> str:
    return REQUIREMENTS[name].install_hint


def require(name: str) -> str:
    found = shutil.which(name, path=environment()["PATH"])
    if found is None:
        hint = f": {install_hint(name)}" if name in REQUIREMENTS else ""
        raise InputError(f"{name} is not on PATH{hint}")
    return found


def _last_lines(log: str) -> str:
    return "\n".join(log.strip().splitlines()[-_LOG_LINES_SHOWN:])


def run_tool(
    argv: Sequence[str | Path],
    what: str,
    cwd: Path | None = None,
    error: type[CsramError] = CsramError,
    summarize: Callable[[str], str] = _last_lines,
) -> str:
    """Returns all that the tool printed. A failure raises `error` with a summary of that text."""
    with (
        scratch_folder() as scratch,  # for the files that a killed tool leaves
        child(
            [require(str(argv[0])), *argv[1:]],
            cwd=cwd,
            env=environment() | {"TMPDIR": str(scratch)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as tool,
    ):
        printed, _ = output_of(tool)
    if tool.returncode:
        raise error(f"{what} failed:\n{summarize(printed)}")
    return printed


def _ask_version(name: str) -> str:
    needed = REQUIREMENTS[name]
    return needed.version_in(run_tool(needed.question, " ".join(needed.question)))


def installed_version(name: str) -> str:
    """Most tools answer at once. Verilator's front end is a slow script, so its answer is kept."""
    if name != "verilator":
        return _ask_version(name)
    script = Path(require(name)).resolve()
    program = script.with_name("verilator_bin")
    redirected = any(map(os.environ.get, ("VERILATOR_ROOT", "VERILATOR_BIN")))
    if redirected or not program.is_file():
        return _ask_version(name)
    key = [identity(script), identity(program)]
    if not (answer := read_note("version", key)):
        keep_note("version", key, answer := _ask_version(name))
    return str(answer)


@cache
def version(name: str) -> str:
    """Of a tool that is about to be used. Refuses one that is missing, or too old."""
    found = installed_version(name)
    if objection := REQUIREMENTS[name].objection(found):
        raise InputError(f"{objection}; put a newer one first on PATH")
    return found


def fingerprint(name: str) -> str:
    """Tells builds of one version apart. The version sees through a wrapper such as ccache."""
    return f"{version(name)} {identity(require(name))}"
