"""Finds and runs the external programs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from csram.errors import CsramError, InputError

RISCV_GCC = "riscv64-unknown-elf-gcc"

DEBIAN_PACKAGES = {
    "verilator": "verilator",
    RISCV_GCC: "gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf",
    "g++": "g++",
    "make": "make",
    "sta": "opensta",
}
_VERSION_FLAGS = {"sta": "-version", "spike": "--help"}
_LOG_LINES_SHOWN = 30


def environment() -> dict[str, str]:
    """This interpreter comes first on PATH, since FuseSoC runs generators with `python3`."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    # An outer make's job server does not reach our builds, and would only draw warnings.
    kept = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
    return kept | {"PATH": path}


def require(name: str) -> str:
    found = shutil.which(name, path=environment()["PATH"])
    if found is None:
        hint = f": install it with `apt install {DEBIAN_PACKAGES[name]}`"
        raise InputError(f"{name} is not on PATH{hint if name in DEBIAN_PACKAGES else ''}")
    return found


def run_tool(
    argv: Sequence[str | Path],
    what: str,
    cwd: Path | None = None,
    error: type[CsramError] = CsramError,
) -> str:
    """Returns all that the tool printed. A failure raises `error` with the end of that text."""
    done = subprocess.run(
        [require(str(argv[0])), *argv[1:]],
        cwd=cwd,
        env=environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        log = "\n".join(done.stdout.strip().splitlines()[-_LOG_LINES_SHOWN:])
        raise error(f"{what} failed:\n{log}")
    return done.stdout


@cache
def version(name: str) -> str:
    flag = _VERSION_FLAGS.get(Path(name).name, "--version")
    return run_tool([name, flag], f"{name} {flag}").strip().splitlines()[0]
