"""The stall table of docs/reference/isa.md, row by row, in cycles worked out by hand."""

import pytest

from tests.hardware.support import bench, episode

# The first line of each bank, in the small array.
A, B, C, D = 0, 64, 128, 192
# From an instruction's grant to idle: decode, then five stages. The queue adds two.
DEPTH = {"mac16-unshared": 6, "full": 8}

FILLER = "bcast8_r 0;"
PRODUCE = f"add16_mmm {C} {A} {B};"
CONSUME = f"add16_mmm {D} {C} {B};"
MAC = f"ffmac16_rmm {A} {B};"


def play(name, program):
    testbench = bench(name)
    run = testbench.play([episode(testbench.config, program)])
    assert not any(fault for _, fault in run.outcomes[0].answers)
    return run


def timing(name, program):
    """The cycle of each grant and then of idle, counted from the first grant."""
    (cycles,) = play(name, program).timings
    return [cycle - cycles[0] for cycle in cycles]


def stalls(name, program):
    """Cycles beyond one for each instruction. The last one must write a line."""
    *grants, idle = timing(name, program)
    return idle - DEPTH[name] - (len(grants) - 1)


def table(rows):
    return pytest.mark.parametrize(("program", "expected"), rows.values(), ids=list(rows))


@pytest.mark.parametrize("name", ["mac16-unshared", pytest.param("full", marks=pytest.mark.quick)])
@table(
    {
        "one a cycle": (12 * PRODUCE, 0),
        "two sources in one bank": (f"add16_mmm {C} {A} {A + 1}", 1),
        "one line as both sources": (f"add16_mmm {C} {A} {A}", 1),
        "destination in a source's bank": (f"add16_mmm {A + 1} {A} {B}", 0),
        "bank is written next cycle": (f"{PRODUCE} {2 * FILLER} copy_mm {D} {C + 1}", 0),
        "bank is being written": (f"{PRODUCE} {3 * FILLER} copy_mm {D} {C + 1}", 1),
        "bank was written last cycle": (f"{PRODUCE} {4 * FILLER} copy_mm {D} {C + 1}", 0),
        "line from one before": (PRODUCE + CONSUME, 0),
        "line from two before": (PRODUCE + FILLER + CONSUME, 0),
        "line from three before": (PRODUCE + 2 * FILLER + CONSUME, 0),
        "line from four before is being written": (PRODUCE + 3 * FILLER + CONSUME, 1),
        "forwarded source needs no bank": (f"{PRODUCE} add16_mmm {D} {C} {C + 1}", 0),
        "register from one before": (f"{6 * 'add16_rrr;'} copy_mr {C}", 0),
        "register from a sum one before": (f"{MAC} copy_mr {C}", 1),
        "register from a sum two before": (f"{MAC} bcast8_m {D} 0; copy_mr {C}", 0),
        "line from a sum one before": (f"ffmac16_mmm {C} {A} {B}; {CONSUME}", 1),
        "sum after sum": (f"{FILLER} {12 * MAC} ffmac16_mmm {C} {A} {B}", 0),
    }
)
def test_instruction_stalls(name, program, expected):
    assert stalls(name, program) == expected


@table(
    {
        "latency 3": (f"total32_mmm {C} {A} {B}; {CONSUME}", 2),
        "latency 8": (f"turn16_rm {A} 1; {PRODUCE}", 7),
        "third operand from one before": (f"{FILLER} select_mmm {C} {A} {B}", 0),
        "third operand from a sum one before": (f"{MAC} select_mmm {C} {A} {B}", 1),
    }
)
def test_stalls_of_a_users_unit(program, expected):
    assert stalls("mac16-unshared", program) == expected


@table(
    {
        "load of another line": (f"{PRODUCE} load {C + 1}", 0),
        "load of a source": (f"{PRODUCE} load {A}", 0),
        "load of the result": (f"{PRODUCE} load {C}", 5),
        "store to the result": (f"{PRODUCE} store {C}", 5),
        "store to a source yet to be read": (f"{PRODUCE} store {B}", 1),
        "store to a source that has been read": (f"{PRODUCE} load {D}; store {B}", 0),
        "load from the bank being written": (f"{PRODUCE} {4 * f'load {D};'} load {C + 1}", 1),
        "load after store": (f"store {A}; load {A}", 0),
        "sync": (f"{PRODUCE} sync", 5),
    }
)
def test_bus_waits(program, expected):
    *_, before, last, _ = timing("mac16-unshared", program)
    assert last - before - 1 == expected


@pytest.mark.parametrize(("line", "expected"), [(A + 1, 1), (D, 0)])
def test_a_load_delays_only_a_read_of_its_own_bank(line, expected):
    name = "mac16-unshared"
    assert timing(name, f"{PRODUCE} load {line}")[-1] == DEPTH[name] + expected


def loop(level, count, dest, source1, source2):
    first, second = count | dest << 16, source1 | source2 << 16
    return f"param {2 * level} {first}; param {2 * level + 1} {second};"


ROWS = loop(0, 10, 1, 1, 1) + loop(1, 3, 10, 10, 10) + loop(2, 2, 30, 30, 30)


# Checking the range of a repeated command takes 3 cycles a level, and one more.
@pytest.mark.quick
@table(
    {
        "one loop": (f"{ROWS} repeat {1 << 2}; {PRODUCE}", 4 + 9),
        "two loops": (f"{ROWS} repeat {2 << 2}; {PRODUCE}", 7 + 29),
        "three loops": (f"{ROWS} repeat {3 << 2}; {PRODUCE}", 10 + 59),
        "reduction from zero": (f"{ROWS} repeat {2 << 2 | 1}; ffmac16_mmm {C} {A} {B}", 7 + 29),
        "reduction from the destination": (
            f"{ROWS} repeat {1 << 2 | 2}; ffmac16_mmm {C} {A} {B}",
            4 + 9 + 1,
        ),
        "two lines of lanes are read once each": (
            f"{loop(0, 16, 1, 1, 1)} repeat {1 << 2}; lmac16_mmm {C} {A} {A + 32}",
            4 + 15 + 2,
        ),
        "lane of the line just before": (f"{PRODUCE} splat16_mm {D} {C}", 1),
        "lane of the line two before": (f"{PRODUCE} {FILLER} splat16_mm {D} {C}", 0),
        "line of which one lane was just written": (f"sum16_mm {C} {A}; {CONSUME}", 4),
    }
)
def test_sequencer_stalls(program, expected):
    assert stalls("full", program) == expected


# Checking an engine's command takes a cycle.
SQUEEZE = f"param 7 16; squeeze_m {A}; pause 1;"


@pytest.mark.parametrize(
    ("name", "program", "expected"),
    [
        ("mac16-unshared", f"add16_mmm {C} {A} {A + 1}", {"stall_bank": 1}),
        ("mac16-unshared", f"{MAC} copy_mr {C}", {"stall_hazard": 1}),
        ("mac16-unshared", f"total32_mmm {C} {A} {B}; {CONSUME}", {"stall_latency": 2}),
        ("full", f"sum16_mm {C} {A}; {CONSUME}", {"stall_hazard": 3, "stall_bank": 1}),
        ("full", f"{PRODUCE} load {C}", {"bus_stall": 7}),
        ("full", f"param 7 16; squeeze_m {A}; load {D}", {"bus_stall": 1}),
        ("full", f"{SQUEEZE} load {D}", {}),
        ("full", f"{SQUEEZE} add16_mmm {D} {C} {B}", {}),
    ],
)
def test_each_stall_is_counted_under_its_cause(name, program, expected):
    assert stall_counts(name, program) == expected


def stall_counts(name, program):
    points = play(name, program).coverage
    return {point: count for point, count in points.items() if count and "stall" in point}


@pytest.mark.quick
def test_the_alu_waits_for_an_engines_lines_exactly_until_the_engine_is_done():
    engine_idle = timing("full", SQUEEZE)[-1]
    # Granted in cycle 3, the addition is at the head of the queue from cycle 5.
    assert stall_counts("full", SQUEEZE + PRODUCE) == {"stall_queue": engine_idle - 5}


@pytest.mark.quick
def test_each_access_of_an_engine_delays_a_read_of_its_bank_by_one_cycle():
    copies = f"{loop(0, 50, 1, 1, 0)} repeat 4; copy_mm {C} {A + 8}"
    # The 16 bytes are two words, and arrive while the copies are under way.
    assert stall_counts("full", SQUEEZE + copies) == {"stall_bank": 2}
