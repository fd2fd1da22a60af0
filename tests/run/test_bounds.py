"""--check keeps sequenced and engine commands within the program's variables."""

import re
from itertools import product
from random import Random

import pytest

from csram.isa.encoding import Word, encode
from csram.sim.bounds import bounds_answerer
from csram.support.resources import SOURCE_ROOT
from tests.command import csram
from tests.run.support import (
    PROGRAMS,
    assert_refused,
    c_program,
    each_simulator,
    job_for,
    run,
    write,
)

SOURCE = PROGRAMS / "variables.c"
EXAMPLES = SOURCE_ROOT / "examples"
# The first line of each variable, in four banks of 4,096 lines.
FIRST, WIDE, FEW, LOWER = 0, 4096, 8192, 12288
UPPER, APART, LABEL, LAST = LOWER + 4, LOWER + 12, LOWER + 14, LOWER + 16
FROM_ZERO = 1


@pytest.fixture(scope="module")
def job():
    return job_for(SOURCE, hw="full")


def answer(job, mnemonic, *lines, loops=(), reduction=0, offsets=(0, 0), lengths=(0, 0)):
    """Each loop is a count, then the strides of the destination and the sources."""
    isa, values = job.config.isa, {6: offsets[0] | offsets[1] << 8, 7: lengths[0], 8: lengths[1]}
    for level, loop in enumerate(loops):
        count, dest, source1, source2 = (*loop, 0, 0)[:4]
        values |= {2 * level: count | dest << 16, 2 * level + 1: source1 | source2 << 16}
    words = [encode(isa, "param", number, immediate=value) for number, value in values.items()]
    if loops:
        words.append(encode(isa, "repeat", immediate=len(loops) << 2 | reduction))
    *settings, last = answers(job, *words, encode(isa, mnemonic, *lines))
    assert not any(settings)
    return last


def answers(job, *words):
    ask = bounds_answerer(job)
    return [ask({"address": word.address, "value": word.data}) for word in words]


def fill(job, line, *loops):
    return answer(job, "bcast8_m", line, loops=loops).removeprefix("the destination of bcast8_m ")


@pytest.mark.parametrize(
    ("line", "fits", "overruns", "problem"),
    [
        (FIRST, [(4, 1)], [(5, 1)], "first (4 lines) by 1 line"),
        (FIRST + 3, [(1, 1)], [(9, 1)], "first (4 lines) by 8 lines"),
        (FIRST, [(2, 3)], [(5, 3)], "first (4 lines) by 9 lines"),
        (FEW, [(9, 0)], [(2, 1)], "few (1 line) by 1 line"),
        # Into a neighbour: by a run, by a row, and by a window that slides.
        (LOWER, [(4, 1)], [(6, 1)], "lower (4 lines) by 2 lines"),
        (LOWER, [(2, 1), (2, 2)], [(3, 1), (2, 3)], "lower (4 lines) by 2 lines"),
        (LOWER, [(3, 1), (2, 1)], [(3, 1), (3, 1)], "lower (4 lines) by 1 line"),
        # A stride from one variable into another, even the very next.
        (LOWER, [(4, 1), (2, 4)], [(4, 1), (3, 4)], "upper (4 lines) by 4 lines"),
        (LOWER, [(3, 1), (2, 4)], [(3, 1), (2, 6)], "upper (4 lines) by 1 line"),
        (LOWER, [(2, 1), (2, 12)], [(2, 1), (2, 9)], "lower (4 lines) by 7 lines"),
        (FIRST, [(4, 1), (2, WIDE)], [(5, 1), (2, WIDE)], "first (4 lines) by 1 line"),
        # Labels with no size.
        (LABEL, [(2, 1)], [(3, 1)], "label (2 lines) by 1 line"),
        (LAST, [(3, 1)], [(4, 1)], "last (3 lines) by 1 line"),
    ],
)
def test_loops_may_fill_a_variable_but_not_overrun_it(job, line, fits, overruns, problem):
    assert fill(job, line, *fits) == ""
    assert fill(job, line, *overruns) == f"overruns {problem}"


def test_a_command_must_start_in_a_variable(job):
    assert fill(job, FIRST + 6, (1, 0)) == (
        "starts at line 6, which is in no variable: 3 lines after the last of first"
    )


def test_each_operand_is_named(job):
    def problem(*lines):
        return answer(job, "add16_mmm", *lines, loops=[(5, 1, 1, 1)])

    assert problem(WIDE, WIDE, WIDE) == ""
    assert problem(WIDE, FIRST, WIDE) == "source 1 of add16_mmm overruns first (4 lines) by 1 line"
    assert problem(WIDE, WIDE, UPPER) == "source 2 of add16_mmm overruns upper (4 lines) by 1 line"


def test_a_lane_operand_steps_by_lanes_from_its_offset(job):
    def problem(lanes):
        loops = [(lanes, 0, 0, 1)]
        return answer(job, "lmac16_mmm", WIDE, WIDE, FIRST + 3, loops=loops, offsets=(0, 5))

    assert problem(3) == ""
    assert problem(5) == "source 2 of lmac16_mmm overruns first (64 bytes) by 4 bytes"


def test_a_reduction_has_one_destination_for_its_inner_loop(job):
    def problem(sums, reduction):
        loops = [(64, 1, 1, 1), (sums, 1)]
        return answer(job, "dot16_mmm", FEW, WIDE, WIDE, loops=loops, reduction=reduction)

    assert problem(8, FROM_ZERO) == ""  # the rest of a variable's last line is its own
    assert (
        problem(9, FROM_ZERO) == "the destination of dot16_mmm overruns few (10 bytes) by 8 bytes"
    )
    assert problem(1, 0).endswith("overruns few (10 bytes) by 118 bytes")


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"lengths": (64, 32)}, ""),
        ({"lengths": (65, 32)}, "the destination of hash_mm overruns first (64 bytes) by 1 byte"),
        ({"lengths": (56, 24), "offsets": (1, 1)}, ""),
        (
            {"lengths": (56, 32), "offsets": (1, 1)},
            "the source of hash_mm overruns apart (32 bytes) by 8 bytes",
        ),
        ({"lengths": (16, 0), "loops": [(4, 2, 100)]}, ""),
        (
            {"lengths": (4, 0), "loops": [(6, 2, 100)]},
            "the destination of hash_mm overruns first (64 bytes) by 20 bytes",
        ),
    ],
)
def test_an_engine_is_checked_by_its_lengths_and_offsets(job, settings, problem):
    assert answer(job, "hash_mm", FIRST, APART, **settings) == problem


def test_a_fixed_length_counts_whatever_the_parameter_holds(job):
    assert answer(job, "aeskey_m", 0, FEW, lengths=(0, 999)) == ""
    assert answer(job, "aeskey_m", 0, FEW, offsets=(0, 1)).endswith("few (10 bytes) by 14 bytes")


def test_a_repeat_serves_one_command_and_single_instructions_are_free(job):
    isa = job.config.isa
    loop = encode(isa, "param", 0, immediate=5 | 1 << 16), encode(isa, "repeat", immediate=4)
    commands = [encode(isa, "bcast8_m", line) for line in (WIDE, FIRST, FIRST + 100)]
    assert not any(answers(job, *loop, *commands))
    assert answers(job, *loop, commands[0], loop[1], commands[1])[-1].endswith("by 1 line")


def test_what_the_hardware_refuses_is_left_to_it(job):
    assert fill(job, FIRST, (0, 1)) == fill(job, FIRST, (20_000, 1)) == ""
    assert answer(job, "hash_mm", FIRST, FIRST, lengths=(99, 99)) == ""
    assert answers(job, Word(0xA3FC_0000, 0)) == [""]
    loop = "csram_loop(0, 20000, 1, 0, 0); csram_repeat(1); _cm_bcast8_m(first, 0)"
    outcome = run(SOURCE, "--hw", "full", "--check", f"--cflags='-DCOMMAND={loop}'")
    assert_refused(outcome, 1, "C-SRAM fault", "out of range")


def test_counts_too_large_to_walk_are_checked(job):
    assert fill(job, FIRST, (65535, 0), (2, WIDE), (65535, 0)) == ""
    loops = [(40_000, 1), (40_000, 1), (40_000, 1)]
    # The last lane is number 3 x 39,999, and ends at byte 239,996.
    assert answer(job, "sum16_mr", FIRST, loops=loops).endswith("(64 bytes) by 239,932 bytes")


def test_the_verdict_is_that_of_a_walk_over_every_turn(job):
    owners = dict(enumerate("llllUUUU    aabbccc"))
    random, verdicts = Random(1), []
    for _ in range(300):
        start = random.randrange(16)
        loops = [(random.randint(1, 3), random.randrange(7)) for _ in range(random.randint(1, 3))]
        steps = [[turn * stride for turn in range(count)] for count, stride in loops]
        along = [each for each, (_, stride) in zip(steps, loops, strict=True) if stride == 1]
        across = [each for each, (_, stride) in zip(steps, loops, strict=True) if stride != 1]
        runs = [
            {owners.get(start + sum(row) + sum(turn), " ") for turn in product(*along)}
            for row in product(*across)
        ]
        legal = all(len(run) == 1 and run != {" "} for run in runs)
        assert (fill(job, LOWER + start, *loops) == "") == legal, (start, loops)
        verdicts.append(legal)
    assert 50 < sum(verdicts) < 250


def test_static_variables_that_share_a_name_are_each_known(tmp_path):
    function = """void NAME(int lines) {
      static CSRAM_DATA csram_line_t buffer[SIZE];
      csram_loop(0, lines, 1, 0, 0); csram_repeat(1); _cm_bcast8_m(buffer, 0);
    }"""
    other = '#include "csram.h"\n' + function.replace("NAME", "small").replace("SIZE", "2")
    before = "void small(int);" + function.replace("NAME", "large").replace("SIZE", "6")

    def outcome(body):
        sources = c_program(tmp_path, body, before), write(tmp_path / "other.c", other)
        return run(*sources, "--hw", "full", "--check")

    assert outcome("small(2); large(6);").status == 0
    assert_refused(outcome("large(6); small(3);"), 1, "buffer.0 (2 lines) by 1 line", "in small")
    assert_refused(outcome("small(2); large(8);"), 1, "buffer.0 (6 lines) by 2 lines")


@each_simulator
def test_an_overrun_ends_the_run_only_with_check(sim):
    loop = "csram_loop(0, 6, 1, 1, 0); csram_repeat(1); _cm_not_mm(first, wide)"
    flags = (SOURCE, "--hw", "full", "--sim", sim, f"--cflags='-DCOMMAND={loop}'")
    assert run(*flags).status == 0
    problem = "the destination of not_mm overruns first (4 lines) by 2 lines (pc 0x"
    assert_refused(run(*flags, "--check"), 1, problem, "in main")


@pytest.mark.parametrize(
    "example",
    [path for path in sorted(EXAMPLES.rglob("*.c")) if "main(" in path.read_text()],
    ids=lambda path: path.stem,
)
def test_the_examples_stay_within_their_variables(example):
    flags = ["--check", "--sim=fast", "--cflags=-lcslib_cpu", "--json"]
    if (example.parent / "extension.toml").exists():
        flags += ["--sim=verilator", "--hw=mac16", f"--ext={example.parent}"]
    elif named := re.search(r"^//   csram .*--hw (\w+)", example.read_text(), re.MULTILINE):
        flags += [f"--hw={named[1]}"]
    assert csram("run", example, *flags).json["exit_code"] == 0


def test_an_array_declared_between_its_neighbours_is_named_with_the_command(tmp_path):
    body = "csram_loop(0, 5, 1, 0, 0); csram_repeat(1); _cm_bcast8_m(middle, 1);"
    source = c_program(tmp_path, body, "CSRAM_BANK(2) csram_line_t left[1], middle[4], right[1];")
    problem = "the destination of bcast8_m overruns middle (4 lines) by 1 line"
    assert_refused(run(source, "--hw", "full", "--check"), 1, problem)
