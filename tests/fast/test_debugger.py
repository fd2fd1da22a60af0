"""gdb stops a run and looks at it in program order, which changes nothing."""

import json
import re
import subprocess

import numpy as np
import pytest

from tests.command import CSRAM
from tests.fast.gdb import debug, ordinary, script
from tests.fast.generator.program import random_job
from tests.fast.support import assembly_job, long_command
from tests.hardware.support import STREAMING_SOC
from tests.run.support import c_program, write
from tests.tiers import long

PROGRAM = """
CSRAM_BANK(0) csram_line_t x[64];
CSRAM_BANK(1) csram_line_t y[64];
CSRAM_BANK(2) csram_line_t sum[64];
volatile int counter, seen = 7;
#define FUNCTION __attribute__((noipa, used))
FUNCTION int twice(int n) { return 2 * n; }
FUNCTION void here(void) {}
FUNCTION void add_all(void) {
  csram_loop(0, 64, 1, 1, 1);
  csram_repeat(1);
  _cm_add16_mmm(sum, x, y);
}
FUNCTION int outer(int n) { return twice(n + 1) + 1; }
"""
MAIN = """
  csram_region_begin("all");
  for (int i = 0; i < 64; i++) _cm_bcast16_m(&x[i], i), _cm_bcast16_m(&y[i], 100);
  add_all();
  here();
  counter = outer(20);
  printf("%d %d %d\\n", counter, seen, csram_read16(&sum[63], 0));
  csram_region_end();
  return 3;
"""
FOR_EVER = "csram_loop(0, 65535, 0, 0, 0); csram_loop(1, {}, 0, 0, 0); csram_repeat(2);"


@pytest.fixture
def program(tmp_path):
    return c_program(tmp_path, MAIN, PROGRAM)


def test_breakpoints_steps_and_backtraces_leave_the_record_as_it_was(program):
    session = debug(
        program,
        *("break twice", "continue", "backtrace", "print $a0", "finish", "stepi", "next"),
        *("info all-registers", "print/x $misa", "monitor register", "x/64xw sum", "continue"),
    )
    assert re.search(r"#0 +twice \(n=.*21\).*\n#1 .* outer .*\n#2 .* main ", session.gdb)
    assert session.values == ["21", "0x40001104"]
    assert "Value returned is $2 = 42" in session.gdb
    assert "exited with code 03" in session.gdb
    plain = ordinary(program)
    assert (session.status, session.record) == (plain.status, plain.json)
    assert session.record["console"] == "43 7 163\n"


@pytest.mark.parametrize("hw", ["full", long("corev-hash")])
def test_looking_at_each_step_of_a_random_program_changes_nothing(tmp_path, hw):
    job = random_job(hw, seed=1, turns=1)
    flags = ["--hw", hw, "--random", tmp_path / "random", "--dump", f"array={tmp_path}/out.npy"]
    (tmp_path / "random").write_bytes(job.random_bytes)
    for name, data in job.loads.items():
        np.save(tmp_path / f"{name}.npy", np.frombuffer(data, np.uint8))
        flags += ["--load", f"{name}={tmp_path / name}.npy"]
    # In a process of its own, since its console is not text.
    command = [*CSRAM, "run", job.program.path, "--sim", "fast", "--json", *flags]
    plain = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    array = np.load(tmp_path / "out.npy")
    steps = "while $n < 1500\nstepi\nset $n = $n + 1 + 0 * *(int *)0x40000000\nend"
    watch = ("watch *(char (*)[256])0x40000000", "ignore 1 100000")
    commands = ("set $n = 0", script(tmp_path, steps), "print $n", *watch, "continue")
    session = debug(job.program.path, *commands, flags=flags)
    assert (session.values, session.record) == (["1500"], plain)
    assert np.array_equal(np.load(tmp_path / "out.npy"), array)


def test_a_stop_shows_what_is_still_in_flight_and_nothing_later():
    last_line = "li a1, 0x40000000 + 16 * 4999;"
    body = f"""{long_command(5000)} {last_line} .global posted, loaded
        posted: lw a0, 0(a1)
        loaded: sw zero, 0(a1); exit"""
    session = debug(
        assembly_job("full", body).program.path,
        *("break *posted", "continue", "monitor cycles", "print/x *(int *)$a1", "print $a0"),
        *("stepi", "monitor cycles", "print/x $a0", "print/x *(int *)$a1"),
        *("stepi", "print/x *(int *)$a1"),
    )
    assert session.values == ["0x1010101", "0", "0x1010101", "0x1010101", "0x0"]
    counts = re.findall(r"^(\d+) cycles, (\d+) instructions", session.gdb, re.MULTILINE)
    (cycles, instructions), (later_cycles, later_instructions) = (map(int, c) for c in counts)
    assert (later_cycles, later_instructions) == (cycles + 1, instructions + 1)
    assert cycles < 100


def test_a_breakpoint_does_not_show_in_memory(tmp_path):
    source = c_program(tmp_path, "return twice(*(volatile short *)twice) & 255;", PROGRAM)
    session = debug(source, "break *twice", "hbreak main", "continue", "continue", "continue")
    assert "Breakpoint 1, twice" in session.gdb
    assert "Breakpoint 2, main" in session.gdb
    assert session.record == ordinary(source).json


def test_watchpoints_see_the_cores_stores_and_loads(program):
    session = debug(
        program, "watch counter", "rwatch seen", "awatch sum[63].u16[0]", *["continue"] * 5
    )
    changes = re.findall(r"^(?:Old value|New value|Value) = (\d+)", session.gdb, re.MULTILINE)
    assert changes[:4] == ["0", "163", "0", "43"]
    assert sorted(changes[4:]) == ["163", "7"]
    assert session.record == ordinary(program).json


def test_a_watchpoint_stops_at_the_command_that_changes_it(program):
    session = debug(
        program,
        *("watch x[40].u16[3]", "watch sum[63].u32[1]", "watch x[0].u32[0]"),
        *("continue", "print x[41].u16[0]", "print y[40].u16[0]", "print y[39].u16[0]"),
        *("continue", "info symbol $pc", "continue"),
    )
    assert re.findall(r"New value = (\d+)", session.gdb) == ["40", str(163 * 0x10001)]
    assert session.values == ["0", "0", "100"]
    assert re.search(r"^add_all \+ \d+ in section", session.gdb, re.MULTILINE)
    assert session.record == ordinary(program).json


def test_devices_cannot_be_read_so_no_random_word_is_used(tmp_path):
    source = c_program(tmp_path, "return csram_random_word();")
    flags = ("--random", write(tmp_path / "random", "\x05\0\0\0"))
    looks = ("x/w 0x20000008", "x/w 0xa0000000", "set *(int *)0x20000004 = 1", "x/2w 0x800ffffc")
    session = debug(source, *looks, "continue", flags=flags)
    assert session.gdb.count("Cannot access memory") == len(looks)
    assert session.record["exit_code"] == 5


def test_monitor_shows_a_parameter_that_is_the_last_thing_the_csram_took(tmp_path):
    source = c_program(tmp_path, "_cm_param(CSRAM_PARAM_SOURCE_BYTES, 99); here();", PROGRAM)
    shown = debug(source, "break here", "continue", "monitor parameters").gdb
    assert "SOURCE_BYTES bytes=99" in " ".join(shown.split())


def test_monitor_shows_the_register_and_the_parameters_in_program_order(tmp_path):
    body = """
      _cm_bcast32_r(0x12345678);
      csram_loop(1, 640, 2, 3, 4);
      _cm_param(CSRAM_PARAM_OFFSETS, 0x0102);
      _cm_param(CSRAM_PARAM_SOURCE_BYTES, 99);
      csram_reduce(2, CSRAM_REDUCE_FROM_DEST);
      here();
      _cm_param(CSRAM_PARAM_SOURCE_BYTES, 1);"""
    monitors = ("register", "register 8", "register 32", "parameters", "register 7", "help")
    commands = ("break here", "continue", *(f"monitor {each}" for each in monitors))
    shown = " ".join(debug(c_program(tmp_path, body, PROGRAM), *commands).gdb.split())
    for expected in (
        "u16[0]" + " 5678 1234" * 4,
        "u8[0]" + " 78 56 34 12" * 4,
        "u32[0]" + " 12345678" * 4,
        "LOOP1_COUNT count=640 dest_stride=2 LOOP1_SOURCES source1_stride=3 source2_stride=4",
        "OFFSETS dest_offset=2 source_offset=1 DEST_BYTES bytes=0 SOURCE_BYTES bytes=99",
        "repeat loops=2 reduce=FROM_DEST",
        "there is no `monitor register 7`",
    ):
        assert expected in shown
    assert shown.count("monitor cycles") == 2


@pytest.mark.long
def test_gdb_sees_a_dma_copy_a_signed_loop_and_an_extensions_parameter(tmp_path):
    body = """
      x[63].u32[0] = 77;
      _cm_param(CSRAM_PARAM_BOUND, 9);
      csram_loop_signed(2, 5, -1, 3, -4);
      csram_dma_out(copy, x, sizeof copy);
      here();
      csram_dma_wait();"""
    before = f'{PROGRAM}\n#include "csram_dma.h"\nuint32_t copy[256];'
    flags = ("--hw", write(tmp_path / "hardware.toml", STREAMING_SOC.to_toml()))
    commands = ("watch copy[252]", "continue", "monitor parameters", "print copy[252]")
    session = debug(c_program(tmp_path, body, before), *commands, flags=flags)
    assert "New value = 77" in session.gdb
    assert session.values == ["77"]
    shown = " ".join(session.gdb.split())
    assert "count=5 dest_stride=-1 LOOP2_SOURCES source1_stride=3 source2_stride=-4" in shown
    assert "BOUND bound=9" in shown


@pytest.mark.long
@pytest.mark.parametrize(
    ("hw", "topic", "lacking"),
    [("corev-hash", "register", "internal register"), ("plain", "parameters", "parameters")],
)
def test_monitor_says_what_the_hardware_lacks(tmp_path, hw, topic, lacking):
    shown = debug(c_program(tmp_path, ""), f"monitor {topic}", flags=("--hw", hw)).gdb
    assert f"{hw} has no {lacking}" in shown


def test_gdb_waits_for_a_long_command_to_read_what_it_writes(tmp_path):
    body = f"{FOR_EVER.format(120)} _cm_bcast16_m(x, 4); here();"
    commands = ("set remotetimeout 1", "break here", "continue", "print x[0].u16[0]")
    assert debug(c_program(tmp_path, body, PROGRAM), *commands).values == ["4"]


@pytest.mark.long
def test_a_profile_and_a_trace_are_those_of_an_ordinary_run(tmp_path, program):
    flags = ("--check", "--profile", "--trace", trace := tmp_path / "trace")
    record, text = ordinary(program, *flags).json, trace.read_text()
    commands = ("break add_all", "continue", "stepi 40", "watch sum[1].u32[0]", "continue")
    session = debug(program, *commands, "detach", flags=flags)
    assert (session.record, trace.read_text()) == (record, text)
