"""Pipelines, lanes, parameters, state, a status and negative strides, as a program meets them."""

import re
from pathlib import Path

import pytest

from csram.config import load_config
from csram.sim.run import simulate
from csram.support.errors import InputError, RunError
from csram.verify.check import check_streams, small
from csram.verify.testbench import Testbench
from tests.command import csram, refusal
from tests.ext.support import MONTGOMERY, edited
from tests.hardware.support import (
    SIEVE,
    STREAMING,
    STREAMING_SOC,
    bench,
    each_streaming_simulator,
    episode,
)
from tests.run.support import c_program, job_for
from tests.shared_models import on_shared_model

SUMS, SAMPLER = Path(STREAMING, "sums.c"), Path(SIEVE, "sample.c")
LINES = "CSRAM_BANK(1) static csram_line_t x[8];"


def cycles(testbench, program):
    return testbench.play([episode(testbench.config, program)]).timings[0][-1]


def cycles_each(testbench, program):
    return (cycles(testbench, 30 * program) - cycles(testbench, 20 * program)) / 10


@pytest.mark.long
def test_the_tutorials_unit_runs_a_line_a_cycle_once_it_says_pipelined(tmp_path):
    folder = edited(
        MONTGOMERY, tmp_path, "extension.toml", "latency = 2", "latency = 2\npipelined = true"
    )
    testbench = Testbench.build(small(load_config("base", ext=[str(folder)])))
    assert check_streams(testbench, 4000, focus=["montgomery"]).instructions >= 4000
    assert cycles_each(testbench, "montmul16_mmm 128 0 64;") == 1


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("biased_select_mmm 256 0 128;", 1),
        ("biased16_rrm 0;", 2),  # each needs the one before
        ("biased_select_rrm 0;", 4),
        ("biased16_mmm 256 0 128; biased_select_mmm 384 0 128;", 2 + 2),  # the short one waits
        ("biased16_mmm 256 0 128; xor_mmm 384 0 128;", 2 + 1),
    ],
)
def test_a_pipelined_unit_stalls_only_for_a_result_or_to_keep_order(program, expected):
    assert cycles_each(bench("streaming"), program) == expected


@each_streaming_simulator
def test_a_unit_has_its_parameter_its_lanes_and_state_that_a_scrub_clears(sim):
    result = simulate(on_shared_model(job_for(SUMS, hw=STREAMING_SOC, sim=sim, check_bounds=True)))
    assert result.console == "1206 1007\n5 0\n9000000 1000\n"
    assert sim == "spike" or result.regions["sums"].activity["stall_latency"] == 0


@each_streaming_simulator
def test_a_program_reads_an_engines_count_in_program_order(sim):
    kept = [(i, value) for i in range(64) if (value := i * 1237 % 4096) < 1000][:10]
    used, last = (kept[-1][0] // 8 + 1) * 8, kept[-1][1]
    result = simulate(
        on_shared_model(job_for(SAMPLER, hw=STREAMING_SOC, sim=sim, check_bounds=True))
    )
    assert result.console == f"10 of {used}, the last {last}; then 0\n"


def test_a_trace_shows_the_parameter_the_signs_the_lanes_and_each_pipelined_operand(tmp_path):
    hardware, trace = tmp_path / "hardware.toml", tmp_path / "trace.txt"
    hardware.write_text(STREAMING_SOC.to_toml())
    csram("run", SUMS, "--hw", hardware, "--trace", trace)
    text = trace.read_text()
    assert re.search(r"param BOUND +bound=7", text)
    assert re.search(r"param LOOP0_SOURCES_SIGNED +source1_stride=-1 source2_stride=1", text)
    assert re.search(r"x\[197\] +00c5 .*\n +y\[2\] +03e8 .*\n +-> sum\[2\] +04b4 ", text)
    assert re.search(r"x\[9\]\.u8\[0\] +09\n +-> old\[1\]\.u8\[3\] +09\n", text)
    assert re.search(r"-> old\[1\]\.u32\[1\] +000003e8\n", text)
    assert re.search(r"remember_m .*\n +x\[5\] +00000005 .*\n(?! +->)", text)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("_cm_param(CSRAM_PARAM_BOUND, 4096);", r"BOUND, 4,096, is out of range \(0 to 4,095\)"),
        (
            "csram_loop_signed(0, 3, -3000, 0, 0); csram_repeat(1); _cm_bcast8_m(x, 0);",
            "a count of 3 and a stride of -3,000, takes it to line -1,904",
        ),
        (
            "csram_loop_signed(0, 6, -1, 0, 0); csram_repeat(1); _cm_bcast8_m(&x[3], 0);",
            "walks back to 2 lines before the start of x",
        ),
        ("volatile int step = -1; csram_loop(0, 2, step, 0, 0);", "csram_loop_signed"),
        ("volatile int step = 32768; csram_loop_signed(0, 2, step, 0, 0);", "-32,768 to 32,767"),
    ],
)
def test_a_value_or_a_walk_out_of_range_is_refused_with_its_cause(tmp_path, body, cause):
    source = c_program(tmp_path, f"{body} return 0;", LINES)
    with pytest.raises(RunError, match=cause):
        simulate(job_for(source, "-DCSRAM_CHECK", hw=STREAMING_SOC, sim="fast", check_bounds=True))


@pytest.mark.parametrize(("key", "port"), [("status", "status_o"), ("state", "clear_i")])
def test_a_port_that_the_table_does_not_declare_fails_the_lint(tmp_path, key, port):
    folder = edited(Path(SIEVE), tmp_path, "extension.toml", f"{key} = true", "")
    assert port in refusal("ext", "check", folder, "--stop-after=lint")


def test_a_negative_constant_in_the_unsigned_loop_names_the_signed_one(tmp_path):
    with pytest.raises(InputError, match="csram_loop_signed"):
        job_for(c_program(tmp_path, "csram_loop(0, 2, 1, -1, 0); return 0;"), hw="full")
