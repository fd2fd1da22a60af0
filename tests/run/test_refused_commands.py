"""When the C-SRAM refuses a command, the message names the operand, the loop and the stride."""

import pytest

from tests.run.support import assert_refused, c_program, each_simulator, run

LINES = "CSRAM_BANK(0) csram_line_t a[8]; CSRAM_BANK(1) csram_line_t b[8]; volatile int back = -1;"
# These leave other settings behind, which the message must not take for the command's.
BEFORE = "csram_loop(0, 2, 1, 1, 1); csram_repeat(1); _cm_not_mm(a, b);"
AFTER = "csram_loop(0, 3, 3, 3, 3); csram_repeat(2); _cm_not_mm(a, b);"
REFUSED = {
    "backwards": (
        "csram_loop(0, 8, 1, 0, back); csram_repeat(1); _cm_sync(); _cm_add16_mmm(b, b, a + 7);",
        "source 2 is out of range (16384 lines): loop 0, with a count of 8 and a stride of 65,535"
        " (for -1, use csram_loop_signed), takes it to line 458,752",
    ),
    "outer loop": (
        "csram_loop(1, 5, 4000, 0, 0); csram_repeat(2); _cm_not_mm(b, a);",
        "the destination is out of range (16384 lines): loop 1, with a count of 5 and a stride of"
        " 4,000, takes it to line 20,097",
    ),
    "engine's loop": (
        "csram_loop(0, 3, 0, 20000, 0); csram_repeat(1); _cm_hash_mm(a, 8, b, 8);",
        "the source is out of range (16384 lines): loop 0, with a count of 3 and a stride of"
        " 20,000, takes it to line 24,096",
    ),
    "length": (
        "_cm_hash_mm(b, 200000, a, 8);",
        "the destination is out of range (16384 lines): its length of 200,000 bytes takes it to"
        " line 16,595",
    ),
    "line": ("_cm_add16_mmm_raw(0, CSRAM_SOURCES(0, 16384));", "source 2 is out of range (16384"),
    "count": ("csram_repeat(2); _cm_not_mm(a, b);", "the count of loop 1 is 0"),
    "offset": (
        "_cm_param(CSRAM_PARAM_OFFSETS, 8); _cm_sum16_mm_raw(0, 0);",
        "the offset of the destination, 8, is out of range (0 to 7)",
    ),
    "immediate": ("_cm_pack_mm(a, 8, b, 8, 18 + back);", "the immediate is out of range (1 to 16)"),
    "parameter": ("_cm_param(15, 0);", "the parameter's number is out of range (0 to 14)"),
    "value": ("_cm_hash_mm(a, 300000, b, 8);", "DEST_BYTES, 300,000, is out of range"),
    "reduction": (
        "csram_reduce(1, CSRAM_REDUCE_FROM_ZERO); _cm_not_mm(a, b);",
        "a reduction needs an instruction that accumulates",
    ),
    "overlap": ("_cm_hash_mm(a + 2, 32, a, 40);", "overlap: lines 2 to 3 and lines 0 to 2"),
}


@each_simulator
@pytest.mark.parametrize("name", REFUSED)
def test_the_reason_is_given(tmp_path, sim, name):
    body, reason = REFUSED[name]
    outcome = run(c_program(tmp_path, BEFORE + body + AFTER, LINES), "--hw=full", "--sim", sim)
    assert_refused(outcome, 1, "C-SRAM fault: ", reason, "in main")
