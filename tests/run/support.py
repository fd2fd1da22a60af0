"""Builds and runs small programs, through the Python interface and through the command."""

import subprocess
from pathlib import Path

import pytest

from csram.build.firmware import Source, build_firmware
from csram.build.target import TARGET_FLAGS
from csram.config import load_config
from csram.sim.backends import BACKENDS
from csram.sim.job import Job
from csram.support import tools
from tests.command import csram

PROGRAMS = Path(__file__).parent / "programs"
QUICK = ("--hw", "mac16", "--sim", "fast")
# Far more than any of these programs needs, and soon reached by one that hangs.
MAX_CYCLES = 3_000_000

each_simulator = pytest.mark.parametrize("sim", BACKENDS)


def run(*arguments):
    """`csram run`, with the QUICK flags unless the arguments differ, whatever its exit status."""
    return csram("run", *QUICK, "--max-cycles", MAX_CYCLES, *arguments, status=None)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def c_program(folder, body, before=""):
    headers = '#include <stdio.h>\n#include "csram.h"\n'
    return write(folder / "program.c", f"{headers}{before}\nint main(void) {{\n{body}\n}}\n")


def job_for(source, *flags, hw="mac16", **fields):
    config = load_config(hw) if isinstance(hw, str) else hw
    program = build_firmware(config, [Source(source, ("-O2", *flags))])
    return Job(program, config, **{"max_cycles": MAX_CYCLES} | fields)


def foreign_elf(folder, assembly, *flags):
    """An executable that owes nothing to our runtime or linker script."""
    source, elf = write(folder / "foreign.S", assembly), folder / "foreign.elf"
    target = [flag for flag in TARGET_FLAGS if "specs" not in flag]
    subprocess.run([tools.RISCV_GCC, *target, "-nostdlib", *flags, source, "-o", elf], check=True)
    return elf


def assert_refused(outcome, status, *causes):
    assert outcome.status == status, outcome
    for cause in causes:
        assert cause in outcome.err
