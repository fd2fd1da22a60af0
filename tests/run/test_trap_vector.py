"""A trap through an `mtvec` that the core rounds down is pointed out, once and in a later fault."""

from dataclasses import replace

import pytest

from csram.sim.run import simulate
from tests.command import csram
from tests.run.support import assert_refused, each_simulator, job_for, run, write

ROUNDS = "mtvec set to 0x80040108, which the core rounds down to 256 bytes (0x80040100)"


def program(folder, body):
    """The handler works from either of its entries."""
    handler = "csrr t1, mepc; addi t1, t1, 4; csrw mepc, t1; mret"
    return write(
        folder / "traps.S",
        f""".option norelax; .option norvc; .section .text.start, "ax"; .globl _start
        _start: la s0, aligned; la s1, unaligned; {body}
        lui t0, 0x20000; sw zero, 4(t0); j .
        .org 256; aligned: nop; nop; unaligned: {handler}
        """,
    )


@each_simulator
@pytest.mark.parametrize(
    "setting",
    [
        "csrw mtvec, s1",
        "csrw mtvec, s1; csrsi mtvec, 1; csrr t0, mtvec; csrci mtvec, 1",
        "csrw mtvec, s0; ecall; csrsi mtvec, 8",
    ],
)
def test_only_the_first_trap_warns(tmp_path, sim, setting):
    outcome = run(program(tmp_path, f"{setting}; ecall; ecall"), "--sim", sim)
    (warning,) = outcome.err.splitlines()
    assert outcome.status == 0
    assert warning.startswith("warning: a trap (pc 0x800400") and ROUNDS in warning


@each_simulator
@pytest.mark.parametrize(
    "body",
    [
        "csrw mtvec, s1",
        "csrw mtvec, s1; csrw mtvec, s0; ecall",
        "csrw mtvec, s1; csrci mtvec, 8; ecall",
        "ori s0, s0, 1; csrw mtvec, s0; ecall",
    ],
)
def test_a_vector_that_is_aligned_or_unused_gives_no_warning(tmp_path, sim, body):
    outcome = run(program(tmp_path, body), "--sim", sim)
    assert (outcome.status, outcome.err) == (0, "")


@each_simulator
@pytest.mark.parametrize(
    ("then", "cause"), [("j .", "still running"), ("lw t0, 8(zero)", "load at unmapped")]
)
def test_a_later_fault_says_it_again(tmp_path, sim, then, cause):
    source = program(tmp_path, f"csrw mtvec, s1; ecall; csrw mtvec, s0; {then}")
    outcome = run(source, "--sim", sim, "--max-cycles", 1000)
    assert_refused(outcome, 1, cause)
    assert [ROUNDS in line for line in outcome.err.splitlines()] == [True, True]


def test_a_result_keeps_the_warning_for_whoever_caches_it(tmp_path):
    result = simulate(job_for(program(tmp_path, "csrw mtvec, s1; ecall"), sim="fast"))
    (warning,) = result.observed["warnings"]
    assert ROUNDS in warning


@each_simulator
def test_the_warning_does_not_wait_for_the_end(tmp_path, sim):
    def say(line):
        raise UserWarning(line)

    job = job_for(program(tmp_path, "csrw mtvec, s1; ecall; j ."), sim=sim)
    with pytest.raises(UserWarning, match="rounds down"):
        simulate(replace(job, max_cycles=1 << 62), say=say)


def test_a_sweep_warns_of_a_point_that_is_new_and_of_one_that_it_kept(tmp_path):
    flags = [program(tmp_path, "csrw mtvec, s1; ecall"), "--hw=mac16", "--sim=fast", "--json"]
    for _ in range(2):
        swept = csram("sweep", *flags, "--out", tmp_path / "sweep")
        (warning,) = swept.json["runs"][0]["warnings"]
        assert ROUNDS in warning and warning in swept.err
