"""--max-cycles stops the fast simulator at the RTL's instruction, whatever is under way."""

from dataclasses import replace
from random import Random

import pytest

from tests.fast.support import (
    assembly_job,
    command,
    each_hardware,
    long_command,
    on_fast,
    reference,
    run,
    same_in_both_gears,
)

# A turn has each kind of wait that a block knows, and a jump that it leaves to the pipeline.
QUIET = """
    li a2, 40; li a3, 0x1000000
    1: lw a0, -4(sp); add a0, a0, a2; sw a0, -4(sp); mulh a1, a0, a0; jal 2f
    addi a2, a2, -1; bnez a2, 1b; exit
    .balign 4; c.nop; 2: divu a1, a0, a3; mv a4, ra; jalr a4, a4
"""
QUIET_TURN_CYCLES = 36


def assert_same_stops(job, limits):
    """Returns the places at which the runs stopped."""
    faults = [same_in_both_gears(replace(job, max_cycles=limit)).fault for limit in limits]
    assert all("still running" in fault for fault in faults)
    return {fault.partition("(pc")[2] for fault in faults}


def test_a_limit_in_the_first_cycles_gives_the_rtls_pc():
    assert len(assert_same_stops(assembly_job("mac16", QUIET), range(1, 13))) > 3


def test_a_limit_at_each_cycle_of_a_block_gives_the_rtls_pc():
    job = assembly_job("mac16", QUIET)
    assert run(on_fast(job)).block_share > 0.75
    assert len(assert_same_stops(job, range(700, 700 + QUIET_TURN_CYCLES))) == 10


def test_a_limit_inside_a_csram_command_gives_the_rtls_pc():
    running_on = "li a2, 8; 1: addi a2, a2, -1; bnez a2, 1b;"
    body = f"{long_command(100)} {running_on} {command('full', 'sync')} {running_on} exit"
    job = assembly_job("full", body)
    whole = same_in_both_gears(job).result
    assert whole.activity["alu_busy"] >= 100 > 50 < whole.activity["bus_stall"]
    assert len(assert_same_stops(job, range(15, whole.cycles, 7))) > 4


@pytest.mark.parametrize("ending", ["exit", "li a0, 1; sw a0, tohost, a1; j .", "wfi", "ecall"])
def test_a_limit_near_the_end_falls_on_the_rtls_side_of_it(ending):
    data = ".data; .global tohost; tohost: .word 0"
    job = assembly_job("mac16", f"{ending}; {data}")
    faults = [same_in_both_gears(replace(job, max_cycles=n)).fault or "" for n in range(8, 19)]
    assert "still running" in faults[0] and "still running" not in faults[-1]


@each_hardware
def test_a_limit_anywhere_in_a_random_program_gives_the_rtls_pc(hw):
    limits = Random(hw).sample(range(20, 12_000), 12)
    assert len(assert_same_stops(reference(hw, 0).job, limits)) > 8
