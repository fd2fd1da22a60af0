"""gdb changes a run, and interrupts it."""

import re

import pytest

from csram.sim.job import DEFAULT_MAX_CYCLES
from tests.fast.gdb import debug, interrupted
from tests.fast.support import assembly_job
from tests.fast.test_debugger import FOR_EVER, MAIN, PROGRAM
from tests.run.support import c_program


def test_gdb_writes_registers_and_memory_and_calls_functions(tmp_path):
    session = debug(
        c_program(tmp_path, MAIN, PROGRAM),
        *("break here", "break *twice", "continue", "set var sum[63].u16[0] = 9"),
        *("set var seen = 8", "print sum[62].u16[0]", "disable", "print outer(4)", "enable"),
        *("set $mscratch = 5", "print $mscratch", "set $misa = 0", "set $pc = $pc + 1"),
        *("continue", "set $a0 = 50", "continue"),
    )
    assert session.values == ["162", "11", "5"]
    assert "cannot be written" in session.gdb
    assert "the pc must be even" in session.gdb
    assert session.record["console"] == "101 8 9\n"


def test_a_write_reaches_what_the_core_has_fetched_or_jumped_by():
    body = """.option norvc; .global jump, patched, other
        li a1, 0; jump: jr a1
        other: nop; patched: li a0, 1; exit"""
    session = debug(
        assembly_job("full", body).program.path,
        *("break *jump", "continue", "set $a1 = &other", "stepi"),
        *("set *(int *)&patched = 0x00900513", "continue"),  # li a0, 9
    )
    assert session.record["exit_code"] == 9


def test_a_write_reaches_a_lane_source_that_the_csram_keeps(tmp_path):
    splat = "_cm_splat16_mm(&sum[0], &x[0].u16[1]);"
    body = f"{splat} here(); {splat} return csram_read16(&sum[0], 5);"
    commands = ("break here", "continue", "set var x[0].u16[1] = 77", "continue")
    assert debug(c_program(tmp_path, body, PROGRAM), *commands).record["exit_code"] == 77


@pytest.mark.long
def test_a_hardware_loop_goes_on_after_a_write_at_its_last_instruction():
    body = """li a2, 3; .balign 4; .option norvc; .global last
        .insn i 0x2B, 4, x14, a2, 4; nop; nop; last: addi a0, a0, 1; exit"""
    session = debug(
        assembly_job("corev-hash", body).program.path,
        *("tbreak *last", "continue", "print $lpcount0", "set $a0 = 10", "set $pc = &body"),
        "continue",
        flags=("--hw", "corev-hash"),
    )
    assert "inside a hardware loop" in session.gdb
    assert (session.values, session.record["exit_code"]) == (["3"], 13)


def test_ctrl_c_stops_a_loop(tmp_path):
    source = c_program(tmp_path, 'puts("ready"); while (!counter) {} return counter;', PROGRAM)
    flags = ("--max-cycles", 1000 * DEFAULT_MAX_CYCLES)
    session = interrupted(source, "backtrace", "set var counter = 6", "continue", flags=flags)
    assert re.search(r"SIGINT(.|\n)*#0 .*main", session.gdb)
    assert session.record["exit_code"] == 6


@pytest.mark.parametrize(
    "waits",
    [
        "counter = csram_read16(x, 0);",
        "_cm_sync(); counter = 1;",
        "for (;;) _cm_bcast16_m(x, 1), counter++;",
        '__asm__("ebreak");',
    ],
)
def test_ctrl_c_stops_a_core_that_is_stalled_behind_a_command(tmp_path, waits):
    body = f'puts("ready"); seen = 8; {FOR_EVER.format(65535)} _cm_bcast16_m(x, 1); {waits}'
    session = interrupted(
        c_program(tmp_path, body, PROGRAM),
        *("backtrace", "print seen", "info registers", "set $a0 = 1", "kill"),
        flags=("--max-cycles", 1000 * DEFAULT_MAX_CYCLES),
    )
    assert re.search(r"SIGINT(.|\n)*#\d .*main", session.gdb)
    assert session.values == ["8"]
    assert len(re.findall(r"^\w+ +<unavailable>", session.gdb, re.M)) == ("read16" in waits)
    assert "while the core is stalled" in session.gdb
    assert "gdb killed the program" in session.err
