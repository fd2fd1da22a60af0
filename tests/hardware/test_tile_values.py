"""The instructions that `tile` adds, on values worked out by hand and on numpy's products."""

import numpy as np
import pytest

from csram.isa.encoding import Fault
from csram.verify.reference import replay
from csram.verify.testbench import Testbench
from tests.hardware.support import CONFIGS, episode, variation
from tests.hardware.test_vector_values import ZERO
from tests.hardware.test_worked_values import OLD, A, B, after_setup
from tests.tiers import long


def times(count, instruction):
    return f"{instruction}; " * count


def row(number):
    """Puts this row of T in line 3. Line 4 is zero."""
    return times(number + 1, "tile_shift_mm 3 4")


A_THEN_B = "transpose16_mm 5 1; transpose16_mm 5 2; "
SQUARE = A_THEN_B + times(6, "transpose16_mm 5 4")  # its other rows are zero
ALL_ROWS_B = times(8, "tile_shift_mm 5 2")

# As in test_worked_values.py, line 3 is the result, and a line is written with its last lane first.
#   line 1, A     80000000 7fff8000 ff7f0180 0001ffff   signed low bytes: 0 0 -1 0 127 -128 1 -1
#   line 2, B     00000001 80007fff 0180ff7f 0002ffff   bytes of 32-bit lane 1: 1 -128 -1 127
#   the register  00000000 00010001 01010101 ffffffff
WORKED = {
    row(7): ZERO,
    "outer16_mm 1 2; touter16_mm 1 2; louter32_mm 1 2": OLD,
    "outer16_mm 1 2; " + row(0): "0000ffff 80008001 fe800081 fffe0001",
    "outer16_mm 1 2; " + row(1): B,
    "outer16_mm 1 2; " + row(2): "0000ff80 00000080 40004080 ff000080",
    "outer16_mm 1 2; " + row(4): ZERO,  # a lane's high byte is ignored
    "outer16_mm 1 2; outer16_mm 1 2; " + row(1): "00000002 0000fffe 0300fefe 0004fffe",
    # B - B carries out of each lane but the last, and no carry may reach the next.
    ALL_ROWS_B + "outer16_mm 1 2; " + row(0): ZERO,
    "param 6 0x100; louter32_mm 1 2; " + row(0): "ffffffff 00000080 00000001 ffffff81",
    "param 6 0x100; louter32_mm 1 2; " + row(2): "ffffff80 00004000 00000080 ffffc080",
    # Here the halves of a lane do carry and borrow.
    ALL_ROWS_B + "param 6 0x100; louter32_mm 1 2; " + row(1): "00000002 80007f7f 0180ff7e 0003007e",
    ALL_ROWS_B + "param 6 0x100; louter32_mm 1 2; " + row(2): "ffffff81 8000bfff 0180ffff 0002c07f",
    "tile_shift_mm 5 1; " + row(6): ZERO,
    "tile_shift_mm 5 1; " + row(7): A,
    # The first eight results are zero, and the ninth is the first column.
    A_THEN_B + times(6, "transpose16_mm 3 1"): ZERO,
    SQUARE + "transpose16_mm 3 4": "00000000 00000000 00000000 ffffffff",
    SQUARE + times(4, "transpose16_mm 3 4"): "00000000 00000000 00000000 0180ff7f",
    SQUARE
    + "transpose16_mm 5 4; touter16_mm 1 4; "
    + row(0): "00000000 00000000 00000000 fffeffff",
    # Each of the two leaves the other's state alone.
    SQUARE + "outer16_mm 1 2; tile_shift_mm 5 1; " + times(2, "transpose16_mm 3 4"): (
        "00000000 00000000 00000000 00020001"
    ),
    "outer16_mm 1 2; " + SQUARE + row(1): B,
    ALL_ROWS_B + "clear_state; " + row(7): ZERO,
    SQUARE + "clear_state; transpose16_mm 3 4": ZERO,
    # A clear also starts a new square.
    A_THEN_B
    + "clear_state; "
    + SQUARE
    + "transpose16_mm 3 4": "00000000 00000000 00000000 ffffffff",
    # A's lanes exceed 5 0 4 5 6 3 1 7 of B's. Five of them equal one, and that does not count.
    "rankall16_mmm 3 1 2": "00050000 00050006 01070104 00000006",
    "rankneg16_mmm 3 1 2": "00050000 fffd0006 00fb0104 fffefff8",
    "rankall16_mmm 3 1 4": "00080000 00090009 01090109 00070007",
    "rankneg16_mmm 3 1 4": "00080000 fff90009 00f90109 fff7fff7",
}


@pytest.mark.parametrize("program", WORKED, ids=range(len(WORKED)))
def test_rtl_and_model_give_the_worked_value(program):
    for outcome in after_setup(program, "tile"):
        assert not any(fault for _, fault in outcome.answers)
        assert outcome.memory[48:64][::-1].hex(" ", 4) == WORKED[program]


def test_a_lane_beyond_the_line_is_a_fault():
    outcomes = after_setup("param 6 0x400; louter32_mm 1 2", "tile")
    assert [outcome.answers[-1][1] for outcome in outcomes] == [Fault.RANGE] * 2


def test_every_alu_instruction_that_tile_adds_has_a_worked_value():
    config, older = CONFIGS["tile"], CONFIGS["full"].isa.by_name
    opcodes = {a.address >> 18 & 0xFF for p in WORKED for a in episode(config, p).accesses}
    added = [i for i in config.isa if i.kind == "alu" and i.name not in older]
    assert added
    assert [i.name for i in added if i.opcode not in opcodes] == []


X, Y, OUT, DEPTH = 0, 32, 64, 24  # three first lines, and the lines of X and of Y


class Matrices:
    """Random operands, indexed by group, then line, then lane."""

    def __init__(self, line_bits):
        self.testbench = Testbench.build(variation("tile", line_bits=line_bits))
        self.side = min(8, line_bits // 16)
        self.groups = line_bits // 16 // self.side
        shape = (2, self.groups, DEPTH, self.side)
        self.x, self.y = np.random.default_rng(line_bits).integers(1 << 16, size=shape)
        self.low_bytes_of_x = self.x.astype("i1").astype(int)
        self.drain = "".join(f"tile_shift_mr {OUT + r};" for r in range(self.side))

    def assert_result(self, program, expected, lane="<u2"):
        config = self.testbench.config
        lines = {X: self.x, Y: self.y}
        lines = {at: matrix.swapaxes(0, 1).astype("<u2").tobytes() for at, matrix in lines.items()}
        episodes = [episode(config, program, lines)]
        wanted = expected.swapaxes(0, 1).astype(lane).tobytes()
        for outcome in self.testbench.play(episodes).outcomes[0], replay(config, episodes)[1]:
            assert outcome.memory[OUT * config.line_bytes :][: len(wanted)] == wanted

    def transposed_squares(self, matrix):
        return (
            matrix.reshape(self.groups, -1, self.side, self.side)
            .swapaxes(2, 3)
            .reshape(matrix.shape)
        )


@pytest.fixture(scope="module", params=[128, long(64), long(256)])
def m(request):
    return Matrices(request.param)


def for_each_line(instruction):
    """`instruction` has the fields x, y and out."""
    return "".join(instruction.format(x=X + k, y=Y + k, out=OUT + k) + ";" for k in range(DEPTH))


def test_outer_products_add_up_to_a_matrix_product(m):
    program = for_each_line("outer16_mm {x} {y}") + m.drain
    m.assert_result(program, m.low_bytes_of_x.swapaxes(1, 2) @ m.y)


def test_each_square_comes_out_transposed_while_the_next_goes_in(m):
    squares = np.concatenate(
        [0 * m.x[:, : m.side], m.transposed_squares(m.x)[:, : -m.side]], axis=1
    )
    m.assert_result(for_each_line("transpose16_mm {out} {x}"), squares)


def test_touter_multiplies_by_the_square_before(m):
    x, y = m.low_bytes_of_x[:, m.side :], m.transposed_squares(m.y)[:, : -m.side]
    m.assert_result(for_each_line("touter16_mm {x} {y}") + m.drain, x.swapaxes(1, 2) @ y)


def test_louter_gives_every_group_the_same_lane_and_keeps_32_bits(m):
    last_lane = m.groups * m.side // 2 - 1
    factors = m.y[-1, :, -2:].astype("<u2").view("i1")[:, : m.side // 2]
    program = f"param 6 {last_lane << 8};" + for_each_line("louter32_mm {x} {y}") + m.drain
    m.assert_result(program, m.low_bytes_of_x.swapaxes(1, 2) @ factors, "<u4")


def test_a_rank_is_a_place_among_the_group_s_sorted_thresholds(m):
    tables = np.sort(m.y[:, 0])
    ranks = np.array([np.searchsorted(*pair) for pair in zip(tables, m.x, strict=True)])
    m.assert_result(for_each_line(f"rankall16_mmm {{out}} {{x}} {Y}"), ranks)
    m.assert_result(for_each_line(f"rankneg16_mmm {{out}} {{x}} {Y}"), ranks * (-1) ** m.x)
