"""A trace's values are those worked out by hand, each on its own instruction's row."""

import hashlib
import re
from itertools import pairwise

import pytest

from tests.command import csram
from tests.run.support import PROGRAMS

# In the order of values.S. An address is left out where a name stands beside it.
VALUES = [
    "a1=00000064",
    "a2=00000007",
    "a3=0000000e",
    "a4=00000003",
    "",
    "",
    "a5=00000064",
    "load [bytes+7]=88 a3=ffffff88",
    "load [bytes+6]=8877 a4=00008877",
    "load [bytes]=44332211",
    "load [bytes+1]=55443322 a5=55443322",
    "a6=55443323",
    "store [bytes+3]=3323",
    "store [bytes+1]=64",
    "load [bytes]=23336411 a3=23336411",
    "store [near+6]=55443322",
    "load [near+4]=33220000 a3=33220000",
    "load [near+8]=00005544 a4=00005544",
    "a7=00000001",
    "load [near+7]=4433 a5=00004433",
    "load [bytes+4]=88776633 a6=88776633",
    "t2=20000000",
    "t2=20000008",
    "load [random]=04030201 a3=04030201",
    "a4=00000002",
]
CORE_ROW = re.compile(r"^ *(\d+)  [0-9a-f]{8}  (\S+(?: \S+)*)  +((?:load|store|\w+=).*?(?=  ))?")


def trace(folder, program, *flags, status=0):
    (folder / "random").write_bytes(bytes([1, 2, 3, 4]))
    files = ("--random", folder / "random", "--trace", folder / "trace")
    csram("run", PROGRAMS / program, *files, *flags, status=status)
    return (folder / "trace").read_text()


def core_rows(text):
    """Each as its cycle, its instruction and its values."""
    rows = filter(None, map(CORE_ROW.match, text.splitlines()))
    return [(int(row[1]), row[2], row[3] or "") for row in rows]


def values(text):
    """Of the rows of values.S, from the label `first` on."""
    own = "\n".join(line for line in text.splitlines() if re.search(r"values.S:\d+ first", line))
    return [re.sub(r"\[\w{8} ", "[", row[2]) for row in core_rows(own)]


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    return trace(tmp_path_factory.mktemp("core"), "values.S")


@pytest.fixture(scope="module")
def sequenced(tmp_path_factory):
    return trace(tmp_path_factory.mktemp("sequenced"), "sequenced.c")


def test_results_loads_and_stores_are_on_their_own_rows(core):
    assert values(core) == [*VALUES, "a0=00000000", ""]
    assert "store [40000006 near+6]" in core


def test_a_post_increment_shows_the_access_and_the_new_pointer(tmp_path):
    text = trace(tmp_path, "values.S", "--hw", "corev-hash", "--cflags=-DCOREV")
    start = int(re.search(r"\[(\w+) bytes\]", text)[1], 16)
    assert values(text)[: len(VALUES) + 4] == [
        *VALUES,
        f"load [bytes]=23336411 a3=23336411 t0={start + 7:08x}",
        f"load [bytes+7]=bbaa9988 a4=bbaa9988 t0={start + 8:08x}",
        "store [near]=00000064 t1=40000007",
        "store [near+7]=bbaa9988 t1=40000008",
    ]


@pytest.mark.parametrize(
    ("fault", "last"),
    [
        ("sh a2, 64(zero)", "store [00000040]=0007"),
        ("lw a2, 64(zero)", "load [00000040]=?"),
        ("lw a2, 7(t1); unimp", "load [near+7]=00554433 a2=00554433"),
        ("divu a2, a1, a7; unimp", "a2=00000064"),
    ],
)
def test_the_last_instruction_before_a_fault_has_its_values(tmp_path, fault, last):
    text = trace(tmp_path, "values.S", f"--cflags='-DFAULT={fault}'", status=1)
    assert values(text) == [*VALUES, last]


@pytest.mark.parametrize("last", ["div a3,a1,a2", "lh a5,7(t1)"])
def test_a_window_keeps_the_values_that_come_after_its_edge(core, tmp_path, last):
    (cycle,) = (cycle for cycle, instruction, _ in core_rows(core) if instruction == last)
    rows = core_rows(trace(tmp_path, "values.S", "--cycles", f"{cycle - 3}:{cycle}"))
    assert rows == [row for row in core_rows(core) if cycle - 3 <= row[0] <= cycle]
    assert rows[-1][1] == last


def inconsistent_stores(rows):
    """Those whose address or value does not follow from the results shown before them."""
    registers, wrong = {"zero": 0}, []
    for _, instruction, shown in rows:
        if store := re.fullmatch(r"sw (\w+),(-?\d+)\((\w+)\)", instruction):
            address = registers.get(store[3], 0) + int(store[2])
            if not re.fullmatch(
                rf"store \[{address:08x}.*\]={registers.get(store[1], 0):08x}", shown
            ):
                wrong.append(instruction)
        registers |= {name: int(value, 16) for name, value in re.findall(r"(\w+)=(\w+)", shown)}
    return wrong


def test_stores_follow_from_earlier_results_while_the_csram_holds_the_bus(sequenced):
    rows = core_rows(sequenced)
    assert inconsistent_stores(rows) == []
    # With each result a row late, some store no longer follows.
    late = [
        row if "[" in row[2] else (*row[:2], "" if "[" in before[2] else before[2])
        for before, row in pairwise([(0, "", ""), *rows])
    ]
    assert inconsistent_stores(late)


def test_rows_are_in_the_order_of_their_cycles(sequenced):
    cycles = [int(cycle) for cycle in re.findall(r"^ {0,9}(\d+)  ", sequenced, re.MULTILINE)]
    assert cycles == sorted(cycles) != []


def near_memory(text):
    """The C-SRAM's rows as one line, without cycles, source lines and notes."""
    rows = re.sub(r"^ *\d+  [0-9a-f]{8}  .*$|^ {0,9}\d+  |sequenced\.c.*$", "", text, flags=re.M)
    return " ".join(rows.split())


@pytest.mark.parametrize(
    "expected",
    [
        "accept param LOOP1_COUNT count=2 dest_stride=3"
        " accept param LOOP1_SOURCES source1_stride=0 source2_stride=1",
        "repeat loops=2 accept",
        "repeat loops=1 reduce=FROM_ZERO",
        "repeat loops=1 reduce=FROM_DEST",
        "repeat loops=1 reduce=FROM_REGISTER",
        "param DEST_BYTES bytes=11 accept param SOURCE_BYTES bytes=4"
        " accept param OFFSETS dest_offset=1 source_offset=0",
    ],
)
def test_settings_are_shown_by_name(sequenced, expected):
    assert expected in near_memory(sequenced)


def test_each_turn_of_nested_loops_is_numbered(sequenced):
    turns = re.findall(r"add16_mmm turn (\d) of 3, (\d) of 2 .*?-> (\S+)", near_memory(sequenced))
    assert turns == [(str(n % 3 + 1), str(n // 3 + 1), f"out[{n}]") for n in range(6)]


def operations(text, mnemonic):
    return re.findall(rf"alu {mnemonic} (.*?)(?= alu | accept )", near_memory(text))


def lanes(*numbers):
    return " ".join(f"{number:04x}" for number in (*numbers, *[0] * 8)[:8])


X = [lanes(*range(1, 9)), lanes(*[1] * 8), lanes(16)]
Y = [lanes(*[2] * 8), lanes(3, 0, 0, 0, 0, 0, 0, 5), lanes(16)]


def test_a_reduction_from_zero_writes_its_lane_in_the_last_turn_only(sequenced):
    one, two = lanes(*range(2, 17, 2)), lanes(5, 4, 6, 8, 10, 12, 14, 21)
    dot = f"{2 * 36 + 8 + 256:04x}"
    assert operations(sequenced, "dot16_mmm") == [
        f"turn 1 of 3 x[0] {X[0]} y[0] {Y[0]} accumulator {lanes()} -> accumulator {one}",
        f"turn 2 of 3 x[1] {X[1]} y[1] {Y[1]} accumulator {one} -> accumulator {two}",
        f"turn 3 of 3 x[2] {X[2]} y[2] {Y[2]} accumulator {two} -> dots[0].u16[2] {dot}",
    ]


def test_a_reduction_from_the_destination_fetches_it_before_its_first_turn(sequenced):
    start = [0x100, 0x200, 0, 0, 0, 0, 0, 0]
    one = [total + 3 * x for x, total in enumerate(start, 1)]
    start, one, two = lanes(*start), lanes(*one), lanes(*(total + 5 for total in one))
    assert operations(sequenced, "lmac16_mmm") == [
        f"before turn 1 of 2 total[0] {start} -> accumulator {start}",
        f"turn 1 of 2 x[0] {X[0]} y[1].u16[0] 0003 accumulator {start} -> accumulator {one}",
        f"turn 2 of 2 x[1] {X[1]} y[1].u16[7] 0005 accumulator {one} -> total[0] {two}",
    ]


def test_a_reduction_from_the_register_leaves_there_all_but_its_last_turn(sequenced):
    one = lanes(*range(0x1002, 0x1011, 2))
    first, _ = operations(sequenced, "ffmac16_mmm")
    assert first.endswith(f"accumulator {lanes(*[0x1000] * 8)} -> accumulator {one}")
    assert operations(sequenced, "ffmac16_rmm") == [
        f"x[2] {X[2]} y[2] {Y[2]} register {one} -> register 1102{one[4:]}"
    ]


def test_a_repeated_engine_shows_its_turns_and_the_bytes_that_it_touches(sequenced):
    accesses = re.findall(
        r"hash_mm turn (\d) of 2 (-> )?(\S+) ([\w ]+) \(bytes (\d+) to (\d+)\)",
        near_memory(sequenced),
    )
    written = {"1": b"", "2": b""}
    for turn, writes, _, line, first, last in accesses:
        written[turn] += bytes.fromhex(line)[int(first) : int(last) + 1] if writes else b""
    assert written == {
        "1": hashlib.shake_128(bytes([1, 0, 2, 0])).digest(11),
        "2": hashlib.shake_128(bytes([1, 0, 1, 0])).digest(11),
    }
    names = ["x[0]", "digests[0]", "digests[1]", "x[1]", "digests[2]", "digests[2]"]
    assert [access[2] for access in accesses] == names
