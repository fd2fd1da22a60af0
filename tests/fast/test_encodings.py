"""Sweeps of the encodings, legal or not: each takes the RTL's time and gives its result."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.fast.support import assembly_job, run_with_ledger, same_in_both_gears

each_core = pytest.mark.parametrize("hw", ["full", "corev-hash"])
MTVEC, CUSTOM_OPCODES = 0x305, (0x0B, 0x2B, 0x5B, 0x7B)
# Any register may be overwritten, so each load makes its own address.
NOISE_PAGE = 0x80001


def retired(hw, lines, trapping_bytes=4):
    """Compares the run of these lines, and returns its count of instructions."""
    random, text = Random(1), "\n".join(lines)
    noise = ", ".join(str(random.getrandbits(32)) for _ in range(256))
    body = f"""
        la a0, handler; csrw mtvec, a0; csrwi 0x320, 0
        la a0, noise; lui a1, {NOISE_PAGE}; li a2, 256
        1: lw a3, 0(a0); sw a3, 0(a1); addi a0, a0, 4; addi a1, a1, 4; addi a2, a2, -1; bnez a2, 1b
        j 2f
        .balign 256; handler: csrr t6, mepc; addi t6, t6, {trapping_bytes}; csrw mepc, t6; mret
        noise: .word {noise}
        2: {text}
        exit
    """
    job = replace(assembly_job(hw, body), max_cycles=5_000_000)
    return same_in_both_gears(job, run_with_ledger).result.instructions


def behind_a_load(random, registers, line):
    """Which registers an instruction waits for shows what the decoder made of it."""
    offset = 4 * random.randrange(256)
    return f"lui t6, {NOISE_PAGE}; lw x{random.choice(registers)}, {offset}(t6); {line}"


def _compressed_lines(random):
    for word in range(1 << 16):
        quadrant, funct3, rd, rs2 = word & 3, word >> 13, word >> 7 & 31, word >> 2 & 31
        by_register = quadrant == 2 and funct3 == 4 and rd and not rs2
        if quadrant == 3 or (quadrant == 1 and funct3 in (1, 5, 6, 7)) or by_register:
            continue  # not compressed, or a jump
        line = f".2byte {word}"
        if quadrant != 1 and funct3 in (2, 6) and (quadrant, funct3, rd) != (2, 2, 0):
            yield f"lui x{2 if quadrant else 8 + rd % 8}, {NOISE_PAGE}; {line}"
        else:
            yield behind_a_load(random, (rd, rs2, 8 + rd % 8, 8 + rs2 % 8, 2, 0), line)


@each_core
def test_every_compressed_encoding_that_does_not_jump(hw):
    lines = list(_compressed_lines(Random(hw)))
    assert retired(hw, lines, trapping_bytes=2) > 2 * len(lines) > 80_000


def _wide_lines(random, left_out):
    accesses = {0x03: (0, 1, 2, 4, 5), 0x23: (0, 1, 2)}
    jumps = {0x63: (0, 1, 4, 5, 6, 7), 0x67: (0,), 0x6F: range(8)}
    for opcode, funct3, funct7 in product(range(3, 128, 4), range(8), range(128)):
        rd, rs1, rs2 = random.sample(range(1, 32), 3)
        word = funct7 << 25 | rs2 << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode
        is_mtvec = (opcode, word >> 20) == (0x73, MTVEC)
        if funct3 in accesses.get(opcode, ()):
            yield f"lui x{rs1}, {NOISE_PAGE + 1}; .4byte {word}"
        elif funct3 not in jumps.get(opcode, ()) and opcode not in left_out and not is_mtvec:
            yield behind_a_load(random, (rd, rs1, rs2), f".4byte {word}")


@each_core
def test_every_opcode_and_function_that_does_not_jump(hw):
    lines = list(_wide_lines(Random(hw), CUSTOM_OPCODES if "corev" in hw else ()))
    assert retired(hw, lines) > 2 * len(lines) > 50_000


@each_core
def test_every_csr_reads_and_takes_writes_as_in_the_rtl(hw):
    steps = "csrr a0, {0}; csrrw a0, {0}, a1; csrrw a0, {0}, zero; csrr a0, {0}"
    lines = [steps.format(number) for number in range(4096) if number != MTVEC]
    assert retired(hw, ["li a1, -1", *lines]) > 4 * 4095


@pytest.mark.parametrize(
    ("jump", "bits"),
    [("c.j", 11), ("c.jal", 11), ("c.beqz a0,", 8), ("beq a0, a0,", 12), ("jal a1,", 18)],
)
def test_every_bit_of_a_jumps_offset_counts(jump, bits):
    lines = ["li a0, 0", ".option norvc" if jump[0] != "c" else ""]
    for offset in (1 << bit for bit in range(3, bits)):
        lines.append(f"1: {jump} 2f; .org 1b + {offset}; 2:")
    backwards = f"j 2f; 1: j 3f; .skip {(1 << bits - 1) - 16}; 2: {jump} 1b; 3:"
    jumps_taken = len(lines[2:]) + 3
    assert retired("full", [*lines, backwards]) == retired("full", lines[:2]) + jumps_taken


@pytest.mark.parametrize("padding", range(3))
def test_a_stretch_too_long_for_one_block_keeps_its_hazards(padding):
    """It has no instruction after which a block could simply end."""
    stretch = ".rept 3000; lw a0, -4(sp); mulh a1, a0, sp; sw a1, -4(sp); .endr"
    assert retired("full", [*["lw a2, -8(sp)"] * padding, stretch]) > 9000
