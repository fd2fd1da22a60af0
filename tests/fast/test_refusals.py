"""The fast simulator never guesses: it names what it cannot do, and points to the RTL."""

import pytest

from tests.command import refusal
from tests.fast.support import assembly_job, each_gear, on_fast, on_rtl, run
from tests.run.support import c_program

# Instructions of CORE-V that no firmware here uses.
UNMODELLED = {
    "cv.beqimm": (0x0000_620B, "branches on an immediate"),
    "cv.extractr": (0x30B5_352B, "other scalar arithmetic"),
    "cv.ff1": (0x4205_352B, "other scalar arithmetic"),
    "cv.min": (0x56B5_352B, "other scalar arithmetic"),
    "cv.abs": (0x5005_352B, "other scalar arithmetic"),
    "cv.starti": (0x0040_402B, "separate settings of a hardware loop"),
    "cv.count": (0x0005_452B, "separate settings of a hardware loop"),
    "cv.extract": (0x0625_055B, "bit fields"),
    "cv.sub.h": (0x08B5_057B, "other packed SIMD"),
    "cv.sdotsp.b": (0xA8B5_157B, "other packed SIMD"),
    "cv.sdotsp.sc.h": (0xA8B5_457B, "other packed SIMD"),
}
ADD = "addi a1, a1, 1;"


def loop(number, length):
    return f".insn i 0x2B, 4, x{14 + number}, a2, {length + 1};"


BROKEN_LOOPS = {
    "too short": loop(0, 2) + 2 * ADD,
    "misaligned": ".2byte 1;" + loop(0, 3) + 3 * ADD,
    "compressed": loop(0, 3) + ADD + ".2byte 1, 1;" + ADD,
    "jump": loop(0, 4) + ADD + "j . + 4;" + 2 * ADD,
    "branch": loop(1, 4) + ADD + "bnez zero, . + 4;" + 2 * ADD,
    "fence": loop(0, 4) + ADD + "fence.i;" + 2 * ADD,
    "trap": loop(0, 4) + ADD + "ecall;" + 2 * ADD,
    "flushing CSR": loop(0, 4) + ADD + "csrr a0, mcycle;" + 2 * ADD,
    "ends together": loop(1, 5) + ADD + loop(0, 3) + 3 * ADD,
    "ends one apart": loop(1, 6) + ADD + loop(0, 3) + 4 * ADD,
    "1 inside 0": loop(0, 7) + ADD + loop(1, 3) + 5 * ADD,
    "0 inside 0": loop(0, 7) + ADD + loop(0, 3) + 5 * ADD,
}


def corev_job(body):
    return assembly_job("corev-hash", f"li a2, 3; .balign 4; .option norvc; {body} {3 * ADD} exit")


@each_gear
@pytest.mark.parametrize("name", UNMODELLED)
def test_an_instruction_that_is_not_modelled_ends_the_run_by_name(name, gear):
    word, family = UNMODELLED[name]
    job = corev_job(f".global culprit; culprit: .word {word};")
    assert run(on_rtl(job)).fault is None
    fault = run(on_fast(job, gear)).fault
    assert f"CORE-V's {family}, as in the instruction {word:#010x}" in fault
    assert "--sim verilator" in fault and f"pc {job.program.symbol('culprit').address:#x}" in fault


@each_gear
def test_what_is_not_modelled_is_harmless_until_it_runs(gear):
    word = f".word {UNMODELLED['cv.ff1'][0]};"
    job = corev_job(f"j 1f; {word} 1: beqz zero, 2f; {word} 2:")
    assert run(on_fast(job, gear)).result.cycles == run(on_rtl(job)).result.cycles


@each_gear
@pytest.mark.parametrize("name", BROKEN_LOOPS)
def test_a_hardware_loop_that_breaks_the_cores_rules_ends_the_run_by_name(name, gear):
    fault = run(on_fast(corev_job(BROKEN_LOOPS[name]), gear)).fault
    assert "hardware loop" in fault and "--sim verilator" in fault


@pytest.mark.parametrize("what", ["waves", "energy"])
def test_what_needs_the_rtls_signals_is_refused_with_the_reason(tmp_path, what):
    flags = {"waves": ("--waves", tmp_path / "waves.fst"), "energy": ("--energy",)}[what]
    message = refusal("run", c_program(tmp_path, ""), "--hw", "mac16", "--sim", "fast", *flags)
    assert what in message.lower() and "signals" in message and "--sim verilator" in message
