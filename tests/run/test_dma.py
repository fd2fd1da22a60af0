"""The DMA on the whole SoC: its copies, its speed, and the checks on a program that uses it."""

from dataclasses import replace

import pytest

from csram.sim.run import simulate
from csram.support.errors import RunError
from tests.fast.support import same_in_both_gears
from tests.hardware.checked_soc import DELAYS, checked_soc
from tests.hardware.support import STREAMING_SOC, each_streaming_simulator
from tests.run.support import (
    PROGRAMS,
    assert_refused,
    c_program,
    job_for,
    run,
    write,
)
from tests.shared_models import on_shared_model

ALL_RIGHT = "1 1 1 1\n"
VARIABLES = """
#include "csram_dma.h"
CSRAM_DATA static uint8_t inside[256];
static uint8_t bytes[64];
#define AT(index) (*(volatile uint8_t *)&bytes[index])
"""


def copies(hw=STREAMING_SOC, **fields):
    return job_for(PROGRAMS / "dma.c", hw=hw, **fields)


def checked(folder, body, sim="fast"):
    source = c_program(folder, f"{body}\nreturn 0;", VARIABLES)
    job = job_for(source, "-DCSRAM_CHECK", hw=STREAMING_SOC, sim=sim, check_bounds=True)
    return simulate(on_shared_model(job))


@each_streaming_simulator
def test_copies_are_exact_at_any_alignment_and_pass_the_check(sim):
    assert simulate(on_shared_model(copies(sim=sim, check_bounds=True))).console == ALL_RIGHT


def test_a_word_moves_in_each_cycle_and_the_fast_simulator_agrees():
    regions = same_in_both_gears(copies()).result.regions
    assert all(1024 < regions[name].cycles < 1024 + 30 for name in ("in", "out", "skewed"))


def test_a_wait_does_not_wait_for_the_alu(tmp_path):
    body = """
        csram_loop(0, 1000, 0, 0, 0); csram_repeat(1); _cm_bcast8_r(0);
        csram_mark_begin("r"); csram_dma_in(inside, bytes, 64); csram_dma_wait(); csram_mark_end();
    """
    region = checked(tmp_path, body).regions["r"]
    assert region.ended_busy and 16 < region.cycles < 80


def test_a_profile_counts_a_wait_as_a_load_and_not_as_an_instruction(tmp_path):
    hardware = write(tmp_path / "hardware.toml", STREAMING_SOC.to_toml())
    program = c_program(tmp_path, "csram_dma_in(inside, bytes, 8); csram_dma_wait();", VARIABLES)
    result = run(program, "--hw", hardware, "--sim=verilator", "--profile", "--json").json
    assert result["profile"]["opcodes"] == {"param": 2, "dma_in": 1}
    assert result["profile"]["bus"]["csram_loads"] == 1
    assert result["profile"]["bus"]["csram_instructions"] == result["csram_instructions"]


def test_every_link_keeps_the_bus_rules_and_no_byte_stays_in_the_engine():
    job = copies("tile", sim="verilator")
    observer = checked_soc(job.config)
    for seed, observers in enumerate([(observer,), (observer, DELAYS)]):
        result = simulate(replace(job, observers=observers, power_on_seed=seed))
        assert result.console == ALL_RIGHT
        (ring,) = (v for k, v in result.observed["leftovers"].items() if k.endswith(".ring_q"))
        assert ring == "00" * 32


@each_streaming_simulator
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("csram_dma_out(&bytes[9], inside, 6); (void)AT(14);", r"writing \S+ \(bytes\+14\).*load"),
        ("csram_dma_in(inside, &bytes[9], 6); AT(9) = 1;", r"reading \S+ \(bytes\+9\).*store"),
    ],
)
def test_the_check_names_the_copy_that_the_program_did_not_wait_for(tmp_path, sim, body, cause):
    with pytest.raises(RunError, match=rf"the dma_\w+ at pc .* may still be {cause} \(pc") as fault:
        checked(tmp_path, body, sim)
    assert "call csram_dma_wait()" in str(fault.value)


@pytest.mark.parametrize(
    "body",
    [
        # Long after the copy has in fact ended.
        "csram_dma_out(bytes, inside, 4); for (volatile int i = 0; i < 999; i++); AT(0) = 1;",
        "csram_dma_out(bytes, inside, 4); csram_status(CSRAM_STATUS_SIEVE); (void)AT(0);",
        "csram_dma_out(bytes, inside, 4); putchar('x'); (void)AT(0);",
        "csram_dma_in(inside, bytes, 4); csram_dma_out(bytes, inside, 2); (void)AT(1);",
        "csram_loop_signed(0, 3, 0, 0, -8); csram_repeat(1); csram_dma_out(&bytes[20], inside, 2);"
        "(void)AT(5);",
    ],
)
def test_nothing_but_a_wait_frees_the_bytes(tmp_path, body):
    with pytest.raises(RunError, match="may still be writing"):
        checked(tmp_path, body)


@each_streaming_simulator
def test_the_check_allows_all_that_is_safe(tmp_path, sim):
    body = """
        csram_dma_out(&bytes[9], inside, 6); AT(8) = AT(15) = 1;
        csram_dma_in(inside, &bytes[32], 8); (void)AT(32); csram_dma_wait(); AT(9) = AT(32) = 1;
        csram_dma_out(bytes, inside, 64); _cm_sync(); AT(0) = 1;
        csram_region_begin("r"); csram_dma_out(bytes, inside, 64); csram_region_end(); AT(0) = 1;
        csram_loop(0, 3, 0, 0, 8); csram_repeat(1); csram_dma_out(bytes, inside, 2); AT(2) = AT(24);
    """
    assert checked(tmp_path, body, sim).exit_code == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("csram_dma_out(&bytes[60], inside, 7);", r"RAM's side .* overruns bytes .* by 3 bytes"),
        (
            "csram_loop_signed(0, 3, 0, 0, -8); csram_repeat(1);"
            "csram_dma_in(inside, &bytes[9], 1);",
            "walks back to 7 bytes before the start of bytes",
        ),
        ("csram_dma_in(inside, bytes, 257);", "overruns"),
        ("csram_dma_in(inside, &inside[64], 8);", r"out of the RAM \(0x80000000 to 0x800fffff\)"),
        ("csram_dma_out((void *)0x800FFFFC, inside, 5);", "5 bytes takes it to 0x80100000"),
        ("csram_dma_in(bytes, inside, 8);", "outside the C-SRAM"),
        ("csram_dma_in(&inside[4], bytes, 8);", "misaligned"),
    ],
)
def test_a_copy_out_of_bounds_is_refused_with_its_cause(tmp_path, body, cause):
    with pytest.raises(RunError, match=cause):
        checked(tmp_path, body)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("csram_dma_in(inside, bytes, 8);", "dma_in needs the extension dma"),
        ("csram_dma_wait();", "reading its status needs the extension dma"),
        ("_cm_param(CSRAM_PARAM_SLIDE_BYTES, 1);", "SLIDE_BYTES needs the extension slide"),
    ],
)
def test_hardware_without_the_extension_says_so(tmp_path, body, cause):
    program = c_program(tmp_path, f"{body} return 0;", VARIABLES)
    assert_refused(run(program, "--hw", "full"), 1, cause)
