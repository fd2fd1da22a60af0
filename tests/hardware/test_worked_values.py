"""Every instruction on values worked out by hand, so that model and RTL cannot be wrong alike."""

import hashlib

import pytest

from csram.isa.encoding import Fault
from csram.verify.reference import replay
from tests.hardware.support import CONFIGS, bench, episode

pytestmark = pytest.mark.quick

# A line is written as a number: its last lane first.
A = "80000000 7fff8000 ff7f0180 0001ffff"
B = "00000001 80007fff 0180ff7f 0002ffff"
REGISTER = "00000000 00010001 01010101 ffffffff"
OLD = "dddddddd dddddddd dddddddd dddddddd"

# Each program starts with A in line 1, B in line 2, OLD in line 3, and REGISTER in the register.
# Line 3 is its result. Parameter 6 chooses the source's lane (high byte) and the destination's.
WORKED = {
    "nop": OLD,
    "sync": OLD,
    "copy_mm 3 1": A,
    "copy_mr 3": REGISTER,
    "bcast8_m 3 0x12345678": "78787878 78787878 78787878 78787878",
    "bcast16_m 3 0x12345678": "56785678 56785678 56785678 56785678",
    "bcast32_m 3 0x12345678": "12345678 12345678 12345678 12345678",
    "not_mm 3 1": "7fffffff 80007fff 0080fe7f fffe0000",
    "and_mmm 3 1 2": "00000000 00000000 01000100 0000ffff",
    "or_mmm 3 1 2": "80000001 ffffffff ffffffff 0003ffff",
    "xor_mmm 3 1 2": "80000001 ffffffff fefffeff 00030000",
    "nand_mmm 3 1 2": "ffffffff ffffffff fefffeff ffff0000",
    "nor_mmm 3 1 2": "7ffffffe 00000000 00000000 fffc0000",
    "xnor_mmm 3 1 2": "7ffffffe 00000000 01000100 fffcffff",
    "slli8_mm 3 1 4": "00000000 f0f00000 f0f01000 0010f0f0",
    "slli8_mm 3 1 8": "00000000 00000000 00000000 00000000",
    "slli16_mm 3 1 4": "00000000 fff00000 f7f01800 0010fff0",
    "slli32_mm 3 1 4": "00000000 fff80000 f7f01800 001ffff0",
    "slli_mm 3 1 36": "fff8000f f7f01800 001ffff0 00000000",
    "srli8_mm 3 1 4": "08000000 070f0800 0f070008 00000f0f",
    "srli16_mm 3 1 4": "08000000 07ff0800 0ff70018 00000fff",
    "srli16_mm 3 1 0": A,
    "srli32_mm 3 1 4": "08000000 07fff800 0ff7f018 00001fff",
    "srli32_mm 3 1 33": "00000000 00000000 00000000 00000000",
    "srli_mm 3 1 36": "00000000 08000000 07fff800 0ff7f018",
    "add8_mmm 3 1 2": "80000001 ffffffff 00ff00ff 0003fefe",
    "add16_mmm 3 1 2": "80000001 ffffffff 00ff00ff 0003fffe",
    "add32_mmm 3 1 2": "80000001 ffffffff 010000ff 0004fffe",
    "sub8_mmm 3 1 2": "800000ff ffff0101 feff0201 00ff0000",
    "sub16_mmm 3 1 2": "8000ffff ffff0001 fdff0201 ffff0000",
    "sub32_mmm 3 1 2": "7fffffff ffff0001 fdfe0201 ffff0000",
    "sub32_mrm 3 2": "ffffffff 80008002 ff800182 fffd0000",
    "abs8_mm 3 1": "80000000 7f018000 017f0180 00010101",
    "abs16_mm 3 1": "80000000 7fff8000 00810180 00010001",
    "abs32_mm 3 1": "80000000 7fff8000 0080fe80 0001ffff",
    "cmp8_mmm 3 1 2": "00000000 ff0000ff 00ffff00 00000000",
    "cmp16_mmm 3 1 2": "00000000 ffff0000 0000ffff 00000000",
    "cmp32_mmm 3 1 2": "00000000 ffffffff 00000000 00000000",
    "mullo8_mmm 3 1 2": "00000000 80008000 ff80ff80 00020101",
    "mulhi8_mmm 3 1 2": "00000000 c000c000 ffc0ffc0 00000000",
    "ffmac8_mmm 3 1 2": "00000000 80018001 00810081 ff010000",
    "mullo16_mmm 3 1 2": "00000000 80008000 3e803e80 00020001",
    "mulhi16_mmm 3 1 2": "00000000 c000c000 ffffffff 00000000",
    "ffmac16_mmm 3 1 2": "00000000 80018001 3f813f81 00010000",
    "ffmac16_mmm 4 1 2; copy_mr 3": REGISTER,
    "ffmac16_rmm 1 2; ffmac16_rmm 1 2; copy_mr 3": "00000000 00010001 7e017e01 00030001",
    "param 6 0x100; lmac16_mmm 3 1 2": "00000000 ffff0001 ffff0401 0001fffd",
    "param 6 5; dot16_mmm 3 1 2": "dddddddd 7f05dddd dddddddd dddddddd",
    "param 6 2; sum16_mm 3 1": "dddddddd dddddddd dddd80fe dddddddd",
    "param 6 0x300; splat16_mm 3 2": "01800180 01800180 01800180 01800180",
    "param 6 0x407; move16_mm 3 2": "7fffdddd dddddddd dddddddd dddddddd",
    "param 6 0x400; rank16_mmm 3 1 2": "00010000 00010002 01020101 ffff0000",
    "ziplo16_mmm 3 1 2": "0180ff7f ff7f0180 00020001 ffffffff",
    "ziphi16_mmm 3 1 2": "00008000 00010000 80007fff 7fff8000",
    "cneg16_mmm 3 1 2": "80000000 7fff8000 ff7ffe80 00010001",
    # Two turns that step source 1 alone, as a reduction onto the destination: OLD + A * B + B * B.
    "param 0 2; param 1 1; repeat 6; ffmac16_mmm 3 1 2": "ddddddde 5ddd5dde 5c5d5d5e dde3dddf",
}

# Engines work on bytes in address order: a program, its source in line 1 on, its result in line 32.
# Parameters 7 and 8 are the lengths of the destination and the source.
LONG_MESSAGE = bytes(range(256)) + bytes(81)
JOBS = {
    # FIPS 202's examples: SHA3-256 of "abc", and SHAKE128 of nothing.
    "sponge 0x1106; param 7 32; param 8 3; hash_mm 32 1": (
        "616263",
        "3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532",
    ),
    "sponge 0x151f; param 7 16; squeeze_m 32": ("", "7f9c2ba4e88f827d616045507605853e"),
    "sponge 0x111f; param 8 48; absorb_m 1; param 8 289; absorb_m 4; param 7 300; squeeze_m 32": (
        LONG_MESSAGE.hex(),
        hashlib.shake_256(LONG_MESSAGE).hexdigest(300),
    ),
    # FIPS 197, appendix C.1, and the first two output blocks of SP 800-38A, F.5.1.
    "aeskey_m 1; param 7 16; aesctr_mm 32 2 0": (
        "000102030405060708090a0b0c0d0e0f 00112233445566778899aabbccddeeff",
        "69c4e0d86a7b0430d8cdb78070b4c55a",
    ),
    "aeskey_m 1; param 7 32; aesctr_mm 32 2 0x1001": (
        "2b7e151628aed2a6abf7158809cf4f3c f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff",
        "ec8cdf7398607cb0f2d21675ea9ea1e4 362b7c3c6773516318a077d7fc5073ae",
    ),
    "param 7 5; param 8 6; pack_mm 32 1 12": ("bcfa 2301 ef0d", "abc123def0"),
    "param 7 4; param 8 4; pack_mm 32 1 15": ("0180 0040", "00030000"),
    "param 7 6; param 8 4; unpack_mm 32 1 12": ("abc123de", "bc0a 2301 e00d"),
}

FAULTS = {
    "param 7 17; param 8 1; hash_mm 3 4": Fault.OVERLAP,
    "param 7 16; param 8 1; hash_mm 3 4": Fault.NONE,
    "param 7 17; squeeze_m 255": Fault.RANGE,
    "pack_mm 3 1 17": Fault.RANGE,
    "copy_mm 256 0": Fault.RANGE,
    "param 15 0": Fault.RANGE,
    "param 6 8; sum16_mm 3 1": Fault.RANGE,
    "param 0 0; repeat 4; copy_mm 3 1": Fault.RANGE,
    "param 0 0x10007; repeat 4; copy_mm 250 1": Fault.RANGE,
    "param 0 0x10006; repeat 4; copy_mm 250 1": Fault.NONE,
    # Three strides that are each too long, and whose sum is a power of two.
    "param 0 0xAAA0002; param 2 0xAAA0002; param 4 0xAAC0002; repeat 12; copy_mm 3 1": Fault.RANGE,
    "param 0 2; repeat 5; add16_mmm 3 1 2": Fault.REPEAT,
}


def line(text):
    return bytes.fromhex(text)[::-1]


def both_outcomes(program, lines, hw="full"):
    config = CONFIGS[hw]
    episodes = [episode(config, program, lines)]
    return bench(hw).play(episodes).outcomes[0], replay(config, episodes)[1]


def after_setup(program, hw="full"):
    lines = dict(enumerate(map(line, (REGISTER, A, B, OLD))))
    return both_outcomes(f"copy_rm 0; {program}", lines, hw)


@pytest.mark.parametrize("program", WORKED)
def test_rtl_and_model_give_the_worked_value(program):
    for outcome in after_setup(program):
        assert not any(fault for _, fault in outcome.answers)
        assert outcome.memory[48:64][::-1].hex(" ", 4) == WORKED[program]


@pytest.mark.parametrize("program", JOBS)
def test_rtl_and_model_give_the_known_answer_and_write_no_further(program):
    source, result = map(bytes.fromhex, JOBS[program])
    for outcome in both_outcomes(program, {1: source, 32: b"\xdd" * 320}):
        assert outcome.memory[512:832] == result.ljust(320, b"\xdd")


@pytest.mark.parametrize("program", FAULTS)
def test_rtl_and_model_give_the_worked_fault(program):
    assert [outcome.answers[-1][1] for outcome in after_setup(program)] == [FAULTS[program]] * 2


def test_every_instruction_of_full_has_a_worked_value():
    config = CONFIGS["full"]
    opcodes = {a.address >> 18 & 0xFF for p in WORKED | JOBS for a in episode(config, p).accesses}
    assert [i.name for i in config.isa if i.opcode not in opcodes] == []
