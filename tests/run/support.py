"""Builds and runs small programs, through the Python interface and through the command."""

import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

import pytest

from csram import tools
from csram.cli.main import main
from csram.config import load_config
from csram.firmware import TARGET_FLAGS, Source, build_firmware
from csram.simulate import SIMULATORS, Job

PROGRAMS = Path(__file__).parent / "programs"
CSRAM = (sys.executable, "-m", "csram")
QUICK = ("--hw", "mac16", "--sim", "spike")
# Far more than any of these programs needs, and soon reached by one that hangs.
MAX_CYCLES = 3_000_000

each_simulator = pytest.mark.parametrize("sim", SIMULATORS)


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def csram(*arguments):
    """Runs the command in this process, which saves its start-up. A traceback fails the test."""
    out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        patch.object(sys, "argv", ["csram", *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Outcome(ended.value.code, *(text.buffer.getvalue().decode() for text in (out, err)))


def run(*arguments):
    """`csram run`, on Spike unless the arguments say otherwise."""
    return csram("run", *QUICK, "--max-cycles", MAX_CYCLES, *arguments)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def c_program(folder, body, before=""):
    headers = '#include <stdio.h>\n#include "csram.h"\n'
    return write(folder / "program.c", f"{headers}{before}\nint main(void) {{\n{body}\n}}\n")


def job_for(source, *flags, hw="mac16", **fields):
    config = load_config(hw)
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
