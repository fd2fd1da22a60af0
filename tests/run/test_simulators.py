"""What both simulators measure, and that they agree."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from csram.build.hardware import fusesoc_run, source_tree
from csram.config import load_config
from csram.sim import fast, spike, verilator
from csram.sim.backends import BACKENDS
from csram.sim.run import simulate
from csram.support import tools
from tests.run.support import PROGRAMS, assert_refused, c_program, each_simulator, job_for, run

INPUT = np.arange(300, 308, dtype="<u2")


@pytest.fixture(scope="module")
def results():
    job = job_for(
        PROGRAMS / "everything.c",
        loads={"input": INPUT.tobytes()},
        dumps=("lines", "randoms"),
        random_bytes=b"abcdefgh",
    )
    return {sim: simulate(replace(job, sim=sim)) for sim in BACKENDS}


@each_simulator
def test_loads_dumps_random_words_and_printf(results, sim):
    result = results[sim]
    assert result.exit_code == 7
    assert result.console == "22334400\n3.142 -1234567890123 fedcba9876543210"
    assert result.dumps["randoms"] == b"abcdefgh"
    assert result.dumps["lines"][:32] == INPUT.tobytes() + (INPUT * INPUT).tobytes()


def test_spike_retires_the_same_instructions_in_every_region_and_phase(results):
    def counted(result):
        parts = {("run",): result}
        for name, region in result.regions.items():
            parts[name, region.calls] = region
            parts |= {(name, phase): counts for phase, counts in region.phases.items()}
        return {key: (part.instructions, part.csram_instructions) for key, part in parts.items()}

    rtl, other = results["verilator"], results["spike"]
    assert counted(other) == counted(rtl)
    assert counted(rtl)["inner", 3][1] == 3
    assert (other.memory, other.stack_bytes) == (rtl.memory, rtl.stack_bytes)
    assert other.cycles is None and other.regions["outer"].cycles is None


def test_phases_sum_to_their_region(results):
    outer = results["verilator"].regions["outer"]
    assert set(outer.phases) == {"other", "first", "second"}
    assert sum(phase.cycles for phase in outer.phases.values()) == outer.cycles


def test_regions_nest_and_exclude_what_is_outside(tmp_path):
    # Names that are already in registers cost nothing, so the counts are exact.
    body = """
        const char *empty = "empty", *outer = "outer", *inner = "inner";
        __asm__ volatile("" : "+r"(empty), "+r"(outer), "+r"(inner));
        NOPS(100);
        csram_region_begin(empty); csram_region_end();
        csram_region_begin(outer); NOPS(10);
        csram_region_begin(inner); NOPS(20); csram_region_end();
        csram_region_end();
        NOPS(100);
    """
    nops = '#define NOPS(n) __asm__ volatile(".rept " #n "; nop; .endr")'
    regions = simulate(job_for(c_program(tmp_path, body, nops))).regions
    expected = {"empty": 2, "inner": 20 + 2, "outer": 10 + 2 + 22 + 2}
    assert {name: region.instructions for name, region in regions.items()} == expected
    markers = {"empty": 1, "inner": 1, "outer": 3}  # each waits a cycle in the bus's stage
    assert {name: region.cycles - markers[name] for name, region in regions.items()} == expected


@pytest.mark.long
def test_a_region_counts_past_two_to_the_32(tmp_path):
    turns = (1 << 32) // 64 + 1
    loop = '"1: .rept 62; nop; .endr; addi %0, %0, -1; bnez %0, 1b"'
    body = f"""
        unsigned turns = {turns};
        __asm__ volatile("" : "+r"(turns));
        csram_region_begin("long");
        __asm__ volatile({loop} : "+r"(turns));
        csram_region_end();
    """
    job = job_for(c_program(tmp_path, body), sim="spike", max_cycles=1 << 33)
    assert simulate(job).regions["long"].instructions == 64 * turns + 2


def test_spike_refuses_the_corev_extensions(tmp_path):
    outcome = run(c_program(tmp_path, ""), "--hw=corev", "--sim=spike")
    assert_refused(outcome, 2, "CORE-V", "--sim verilator")


@pytest.mark.parametrize(
    ("core", "target", "flags"),
    [
        (verilator.CORE, "waves", ["--flag=inspect"]),
        (verilator.CORE, "baseline", []),
        (fast.CORE, "sim", ["--flag=inspect", "--flag=debugger"]),
        ("csram:sim:spike", "sim", []),
    ],
)
def test_our_cpp_compiles_without_a_warning(core, target, flags):
    folders = (
        *verilator.FOLDERS,
        "sim/fast",
        "sim/debug",
        "sim/spike",
        "sim/inspect",
        "sim/baseline",
    )
    root = Path(tools.run_tool(["verilator", "--getenv", "VERILATOR_ROOT"], "verilator").strip())
    theirs = (".", root / "include", root / "include/vltstd", spike.find_spike().prefix / "include")
    with fusesoc_run(
        source_tree(load_config("plain"), folders), core, target, "--setup", *flags
    ) as work:
        (options,) = work.glob("*.vc")
        tools.run_tool(["verilator", "-f", options.name], "verilating", work)
        sources = sorted(work.glob("src/**/*.cpp"))
        command = ["g++", "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror"]
        command += ["-DINSPECT", "-DDEBUGGER", "-DCORE_MODEL" if core == fast.CORE else "-DWAVES"]
        command += [f"-isystem{folder}" for folder in theirs]
        command += [f"-I{folder}" for folder in {h.parent for h in work.glob("src/**/*.h")}]
        assert sources
        assert tools.run_tool([*command, *sources], "compiling", work) == ""
