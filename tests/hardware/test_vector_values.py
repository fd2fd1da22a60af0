"""The instructions that `vector` adds, on values worked out by hand."""

import pytest

from csram.isa.encoding import Fault
from tests.hardware.support import CONFIGS, episode
from tests.hardware.test_worked_values import OLD, A, B, after_setup

ZERO = "00000000 00000000 00000000 00000000"

# As in test_worked_values.py, line 3 is the result, and a line is written with its last lane first.
#   line 1, A     80000000 7fff8000 ff7f0180 0001ffff
#   line 2, B     00000001 80007fff 0180ff7f 0002ffff
#   the register  00000000 00010001 01010101 ffffffff
# Parameter 6 chooses the source's lane (high byte) and the destination's. 0x10 is SLIDE_BYTES.
WORKED = {
    "min8_mmm 3 1 2": "80000000 80ff80ff ff80ff80 0001ffff",
    "min16_mmm 3 1 2": "80000000 80008000 ff7fff7f 0001ffff",
    "min32_mmm 3 1 2": "80000000 80007fff ff7f0180 0001ffff",
    "max8_mmm 3 1 2": "00000001 7f007f00 017f017f 0002ffff",
    "max16_mmm 3 1 2": "00000001 7fff7fff 01800180 0002ffff",
    "max32_mmm 3 1 2": "00000001 7fff8000 0180ff7f 0002ffff",
    "minu8_mmm 3 1 2": "00000000 7f007f00 017f017f 0001ffff",
    "minu16_mmm 3 1 2": "00000000 7fff7fff 01800180 0001ffff",
    "minu32_mmm 3 1 2": "00000001 7fff8000 0180ff7f 0001ffff",
    "maxu8_mmm 3 1 2": "80000001 80ff80ff ff80ff80 0002ffff",
    "maxu16_mmm 3 1 2": "80000001 80008000 ff7fff7f 0002ffff",
    "maxu32_mmm 3 1 2": "80000000 80007fff ff7f0180 0002ffff",
    # Only the lowest byte differs, and its top bit is no sign.
    "bcast32_m 4 0x80; bcast32_r 0x7f; max32_mmr 3 4": "00000080 00000080 00000080 00000080",
    "srai8_mm 3 1 4": "f8000000 07fff800 ff0700f8 0000ffff",
    "srai8_mm 3 1 8": "ff000000 00ffff00 ff0000ff 0000ffff",
    "srai16_mm 3 1 0": A,
    "srai16_mm 3 1 15": "ffff0000 0000ffff ffff0000 0000ffff",
    "srai16_mm 3 1 4": "f8000000 07fff800 fff70018 0000ffff",
    "srai32_mm 3 1 4": "f8000000 07fff800 fff7f018 00001fff",
    "srai32_mm 3 1 30": "fffffffe 00000001 ffffffff 00000000",
    "srai32_mm 3 1 256": "ffffffff 00000000 ffffffff 00000000",
    "addsat8_mmm 3 1 1": "80000000 7ffe8000 fe7f0280 0002fefe",
    "addsat16_mmm 3 1 1": "80000000 7fff8000 fefe0300 0002fffe",
    "addsat32_mmm 3 1 1": "80000000 7fffffff fefe0300 0003fffe",
    # These reach an end of the range, or come near it, without passing it.
    "bcast8_r 0x7f; addsat8_mrm 3 1": "ff7f7f7f 7f7eff7f 7e7f7fff 7f7f7e7e",
    "bcast32_r 0xffffffff; subsat32_mrm 3 1": "7fffffff 80007fff 0080fe7f fffe0000",
    "subsat8_mmm 3 1 2": "800000ff 7fff8001 fe7f0280 00ff0000",
    "subsat16_mmm 3 1 2": "8000ffff 7fff8000 fdff0201 ffff0000",
    "subsat32_mmm 3 1 2": "80000000 7fffffff fdfe0201 ffff0000",
    # Line 4 is zero, and the most negative value has no negation.
    "subsat16_mmm 3 4 1": "7fff0000 80017fff 0081fe80 ffff0001",
    "narrow8_mmm 3 1 2": "0001807f 7f8002ff 80007f80 807f01ff",
    "narrow16_mmm 3 1 2": "00018000 7fff7fff 80007fff 80007fff",
    "bcast32_r 0xffff8001; narrow16_mrm 3 2": "00018000 7fff7fff 80018001 80018001",
    "mullo32_mmm 3 1 2": "80000000 40008000 82803e80 fffb0001",
    "mulhi32_mmm 3 1 2": "ffffffff c0007fff ffff3e01 00000005",
    "bcast32_r 0x80000000; mulhi32_mrr 3": "40000000 40000000 40000000 40000000",
    "bcast32_r 0x7fffffff; mulhi32_mrm 3 1": "c0000000 3fffbfff ffbf80c0 0000ffff",
    "bcast32_r 0xffffffff; mullo32_mrm 3 1": "80000000 80008000 0080fe80 fffe0001",
    "ffmac32_mmm 3 1 2": "80000000 40018001 83813f81 fffb0000",
    "qdot32_mmm 3 1 2": "00000000 ffff8100 ffff80fe 00000004",
    # The greatest sum, and the least.
    "bcast8_r 0x80; qdot32_mrr 3": "00010000 00010000 00010000 00010000",
    "bcast8_r 0x80; bcast8_m 4 0x7f; qdot32_mrm 3 4": "ffff0200 ffff0200 ffff0200 ffff0200",
    "qmac32_mmm 3 1 2": "00000000 00008101 010081ff 00000003",
    "param 6 0x100; lqmac32_mmm 3 1 2": "ffffff80 00010180 010081ff ffffff01",
    "param 6 2; qsum32_mmm 3 1 2": "dddddddd 01010303 dddddddd dddddddd",
    "param 6 0x200; lmac8_mmm 3 1 2": "00000000 feff0001 ffff0301 ff01fdfd",
    "param 6 13; dot8_mmm 3 1 2": "dddd04dd dddddddd dddddddd dddddddd",
    "param 6 3; sum8_mm 3 1": "dddddddd dddddddd dddddddd 7cdddddd",
    "param 6 0x700; splat8_mm 3 2": "01010101 01010101 01010101 01010101",
    "param 6 0xb0f; move8_mm 3 2": "80dddddd dddddddd dddddddd dddddddd",
    "param 6 0x300; lmac32_mmm 3 1 2": "80000000 80008001 00800281 0001fffe",
    "param 6 1; dot32_mmm 3 1 2": "dddddddd dddddddd 437dbf82 dddddddd",
    "param 6 3; sum32_mm 3 1": "ff80817f dddddddd dddddddd dddddddd",
    "param 6 0x100; splat32_mm 3 2": "0180ff7f 0180ff7f 0180ff7f 0180ff7f",
    "param 6 0x200; move32_mm 3 2": "dddddddd dddddddd dddddddd 80007fff",
    "ziplo8_mmm 3 1 2": "01ff807f ff017f80 00000201 ffffffff",
    "ziphi8_mmm 3 1 2": "00800000 00000100 807f00ff 7f80ff00",
    "ziplo32_mmm 3 1 2": "0180ff7f ff7f0180 0002ffff 0001ffff",
    "ziphi32_mmm 3 1 2": "00000001 80000000 80007fff 7fff8000",
    "unziplo8_mmm 3 1 2": "000100ff 807f02ff 0000ff00 7f8001ff",
    "unziphi8_mmm 3 1 2": "0000807f 01ff00ff 80007f80 ff0100ff",
    "unziplo16_mmm 3 1 2": "00017fff ff7fffff 00008000 0180ffff",
    "unziphi16_mmm 3 1 2": "00008000 01800002 80007fff ff7f0001",
    "unziplo32_mmm 3 1 2": "80007fff 0002ffff 7fff8000 0001ffff",
    "unziphi32_mmm 3 1 2": "00000001 0180ff7f 80000000 ff7f0180",
    "ziplo8_mmm 4 1 2; ziphi8_mmm 5 1 2; unziphi8_mmm 3 4 5": B,
    # Widened by its signs, as docs/reference/builtin-extensions.md says, and narrowed again.
    "srai8_mm 4 1 7; ziplo8_mmm 3 1 4": "ffff007f 0001ff80 00000001 ffffffff",
    "srai8_mm 4 1 7; ziplo8_mmm 5 1 4; ziphi8_mmm 6 1 4; narrow8_mmm 3 5 6": A,
    "slide_mmm 3 1 2": A,
    "param 0x10 3; slide_mmm 3 1 2": "02ffff80 0000007f ff8000ff 7f018000",
    "param 0x10 15; slide_mmm 3 1 2": "00000180 007fff01 80ff7f00 02ffff80",
    "param 0x10 16; slide_mmm 3 1 2": B,
    "param 0x10 27; slide_mmm 3 1 2": "00000000 00000000 00000000 00000180",
    "param 0x10 32; slide_mmm 3 1 2": ZERO,
    "param 0x10 255; slide_mmm 3 1 2": ZERO,
    "slide_first_m 1": OLD,
    "param 0x10 3; slide_first_m 1; slide_next_mm 3 2": "02ffff80 0000007f ff8000ff 7f018000",
    # The kept line is zero after reset. `slide_next` replaces it, and `slide` does not.
    "param 0x10 4; slide_next_mm 3 2": "0002ffff 00000000 00000000 00000000",
    "slide_first_m 1; slide_next_mm 4 2; slide_next_mm 3 1": B,
    "slide_first_m 1; slide_mmm 4 2 2; slide_next_mm 3 2": A,
    "slide_first_m 1; clear_state; slide_next_mm 3 2": ZERO,
    # An instruction uses the distance that was set when it was issued.
    "param 0x10 16; slide_mmm 3 1 2; param 0x10 0": B,
}

# A line has sixteen 8-bit lanes and four 32-bit ones.
FAULTS = {
    "param 6 16; sum8_mm 3 1": Fault.RANGE,
    "param 6 4; sum32_mm 3 1": Fault.RANGE,
    "param 6 0x400; lqmac32_mmm 3 1 2": Fault.RANGE,
}


@pytest.mark.parametrize("program", WORKED)
def test_rtl_and_model_give_the_worked_value(program):
    for outcome in after_setup(program, "vector"):
        assert not any(fault for _, fault in outcome.answers)
        assert outcome.memory[48:64][::-1].hex(" ", 4) == WORKED[program]


@pytest.mark.parametrize("program", FAULTS)
def test_rtl_and_model_give_the_worked_fault(program):
    faults = [outcome.answers[-1][1] for outcome in after_setup(program, "vector")]
    assert faults == [FAULTS[program]] * 2


def test_every_alu_instruction_that_vector_adds_has_a_worked_value():
    config, older = CONFIGS["vector"], CONFIGS["full"].isa.by_name
    opcodes = {a.address >> 18 & 0xFF for p in WORKED for a in episode(config, p).accesses}
    added = [i for i in config.isa if i.kind == "alu" and i.name not in older]
    assert added
    assert [i.name for i in added if i.opcode not in opcodes] == []
