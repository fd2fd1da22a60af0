"""Whatever a file holds, its reader gives a result or a one-line error, and soon.

`CSRAM_EXAMPLES=20000` searches longer.
"""

import json
import os
import shutil
import signal
import tomllib
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from elftools.elf.elffile import ELFFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from csram.build.arrays import Input, as_declared
from csram.build.debug_info import SourceLines
from csram.build.program import read_program
from csram.build.variables import Variables
from csram.config import load_config
from csram.records.reading import read_result
from csram.records.results import Results
from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.support.errors import InputError
from csram.synth.technology import load_technology
from csram.workloads.matmul.problem import read_problem
from tests.run.support import foreign_elf, write

DATA = Path(__file__).parent / "data"
PATIENCE_CPU_S = 5

searching = settings(
    max_examples=int(os.environ.get("CSRAM_EXAMPLES", 100)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


class Hang(BaseException):
    """No reader may catch it."""


@contextmanager
def result_or_one_line():
    def give_up(*_):
        raise Hang

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE_CPU_S)
    try:
        yield
    except InputError as error:
        assert len(str(error).splitlines()) == 1 and len(str(error)) < 1000
    except Hang:
        pytest.fail("the reader hangs")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("readers")
    shutil.copytree(DATA / "released/mean", made / "mean")
    shutil.copytree(DATA / "toy_tech", made / "tech")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CSRAM_CACHE", str(made / "cache"))
        yield made


EDGE_WORDS = st.sampled_from([0, 1, 0x7F, 0xFF, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFF])
PATCHES = st.binary(min_size=1, max_size=4) | EDGE_WORDS.map(lambda w: w.to_bytes(4, "little"))


@st.composite
def mutations(draw, content, start=0, end=None, resize=True):
    changed = bytearray(content)
    for _ in range(draw(st.integers(1, 4))):
        at, patch = draw(st.integers(start, (end or len(content)) - 1)), draw(PATCHES)
        replaced = draw(st.sampled_from([len(patch), 0, 9, len(content)])) if resize else len(patch)
        changed[at : at + replaced] = patch
    return bytes(changed)


NUMBERS = st.integers() | st.floats() | st.sampled_from([0, -1, 1 << 63, 1 << 64, 10**400])
TEXTS = st.text(max_size=8) | st.sampled_from(["", "a\nb", "a/\0", "a/\n", "a/" + "a" * 5000, "'"])
VALUES = st.recursive(
    st.booleans() | NUMBERS | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=4,
)


@st.composite
def edits(draw, value):
    """A document with one value replaced, or one key added or dropped, at any depth."""
    if not isinstance(value, dict | list) or not value:
        alike = TEXTS if isinstance(value, str) else NUMBERS
        return draw(alike | VALUES)
    changed = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    match draw(st.integers(0, 7)):
        case 5:
            del changed[key]
        case 6:
            changed[key] = draw(VALUES)
        case 7 if isinstance(value, dict):
            changed[draw(TEXTS)] = changed[key]
        case _:
            changed[key] = draw(edits(value[key]))
    return changed


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def toml_files(content):
    def document(table):
        return "\n".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in table.items()).encode()

    syntax = st.text("[]{}\"'\\#=.,a1\n ").map(str.encode)
    edited = edits(tomllib.loads(content.decode())).map(document)
    return st.one_of(edited, edited, mutations(content), st.binary() | syntax)


@pytest.mark.parametrize(
    ("sample", "file", "read"),
    [
        ("released/mine.toml", "mine.toml", lambda path: load_config(str(path)).to_toml()),
        (
            "released/mean/extension.toml",
            "mean/extension.toml",
            lambda path: load_config("mac16", ext=[str(path.parent)]),
        ),
        ("toy_tech/toy.toml", "tech/toy.toml", lambda path: load_technology(str(path))),
    ],
    ids=["hardware", "extension", "technology"],
)
@searching
@given(st.data())
def test_any_toml(folder, sample, file, read, data):
    (folder / file).write_bytes(data.draw(toml_files((DATA / sample).read_bytes())))
    with result_or_one_line():
        read(folder / file)


@settings(searching, max_examples=3 * searching.max_examples)
@given(st.sampled_from(sorted(DATA.glob("released/*.json"))), st.data())
def test_any_result(folder, sample, data):
    content = sample.read_bytes()
    edited = edits(json.loads(content)).map(lambda value: json.dumps(value).encode())
    files = st.one_of(edited, edited, mutations(content) | st.binary())
    (folder / "result.json").write_bytes(data.draw(files))
    with result_or_one_line():
        Results([read_result(folder / "result.json")])


PROGRAM = """
enum kind { A, B };
typedef volatile short row[3];
struct { row rows[2]; union { short s[2]; int i; }; } nested = {{{1}}};
row grid[2];
enum kind kinds[2];
int f(int i) { static volatile float count; return count + nested.i + grid[i][0] + kinds[i]; }
"""
NAMES = ("nested", "grid", "kinds", "count.0")


@pytest.fixture(scope="module")
def elf(folder):
    flags = ("-g", "-O1", "-Wl,-Ttext=0x80000000,--nmagic", write(folder / "c.c", PROGRAM), "-lgcc")
    return foreign_elf(folder, ".globl _start\n_start: j f", *flags).read_bytes()


def use_program(path):
    program = read_program(path)
    Variables(program).holding(program.entry)
    program.function_at(program.entry)
    SourceLines(program).at(program.entry)
    for name in NAMES:
        loads = {name: Input.of([1], "one").load_for(program, name).data}
        memory = Memory.before(Job(program, MAC16, loads=loads))
        as_declared(program, name, bytes(memory.of_symbol(program, name)))
    return program


MAC16 = load_config("mac16")


@pytest.mark.parametrize(
    "part", ["headers", "sections", ".symtab", ".debug_info", ".debug_abbrev", ".debug_line", "all"]
)
@settings(searching, max_examples=searching.max_examples // 2)
@given(st.data())
def test_any_elf(folder, elf, part, data):
    parsed = ELFFile(BytesIO(elf))
    spans = {s.name: (s["sh_offset"], s["sh_offset"] + s.data_size) for s in parsed.iter_sections()}
    spans |= {"headers": (0, 128), "sections": (parsed["e_shoff"], None), "all": (0, None)}
    (folder / "a.elf").write_bytes(data.draw(mutations(elf, *spans[part], resize=part == "all")))
    with result_or_one_line():
        use_program(folder / "a.elf")


def test_the_elf_that_is_mutated_passes_every_step(folder, elf):
    (folder / "a.elf").write_bytes(elf)
    assert set(NAMES) <= set(use_program(folder / "a.elf").symbols)


def test_a_line_table_cannot_list_billions_of_files_in_no_bytes(folder, elf):
    lines = ELFFile(BytesIO(elf)).get_section_by_name(".debug_line")["sh_offset"]
    folders = lines + 17 + elf[lines + 17]  # after the lengths of the opcodes
    (folder / "a.elf").write_bytes(elf[:folders] + b"\0\xff\xff\xff\xff\x0f" + elf[folders + 6 :])
    with result_or_one_line(), pytest.raises(InputError, match="empty entries"):
        SourceLines(read_program(folder / "a.elf"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r'extensions = ["mine\rotate"]', "control character; in a path, write /"),
        (f'extensions = ["./{"a" * 256}"]', "too long"),
        (f"banks = 0x{'f' * 5000}", "more than 64 bits"),
    ],
    ids=["backslash", "name", "number"],
)
def test_toml_that_parses_may_still_hold_no_name_or_number(folder, line, cause):
    with pytest.raises(InputError, match=cause):
        load_config(str(write(folder / "odd.toml", f"schema = 1\n{line}")))


def npy_bytes(array):
    np.save(file := BytesIO(), array)
    return file.getvalue()


def npy_with_header(header):
    text = repr(header).encode()
    return b"\x93NUMPY\2\0" + len(text).to_bytes(4, "little") + text + bytes(24)


SHAPES = arrays.array_shapes(min_dims=0, min_side=0, max_side=3)
NUMERIC = st.one_of(
    arrays.boolean_dtypes(),
    arrays.integer_dtypes(),
    arrays.unsigned_integer_dtypes(),
    arrays.floating_dtypes(),
)
HEADERS = st.fixed_dictionaries(
    {
        "descr": st.sampled_from(["<i2", "|u1", "<f16", "|V0", "|O", "(2,)i4", "i4,i4"]) | VALUES,
        "fortran_order": st.booleans(),
        "shape": st.lists(st.integers(0, 3) | NUMBERS, max_size=3).map(tuple) | VALUES,
    }
)


@pytest.mark.filterwarnings("ignore:invalid escape sequence", "ignore:Stored array in format 3")
@settings(searching, max_examples=3 * searching.max_examples)
@given(
    st.one_of(
        arrays.arrays(NUMERIC | arrays.nested_dtypes(max_leaves=2), SHAPES).map(npy_bytes),
        mutations(npy_bytes(np.ones((2, 2), np.int16))),
        HEADERS.map(npy_with_header),
        st.binary(),
    )
)
def test_any_npy(folder, elf, content):
    (path := folder / "a.npy").write_bytes(content)
    with result_or_one_line():
        Input.read(path).load_for(read_program(folder / "foreign.elf"), "grid")
    with result_or_one_line():
        read_problem(path, path, None)


@searching
@given(arrays.arrays(NUMERIC, SHAPES), st.sampled_from("CF"))
def test_an_array_is_read_as_it_was_saved(folder, array, order):
    np.save(folder / "a.npy", np.array(array, order=order))
    np.testing.assert_array_equal(Input.read(folder / "a.npy").array, array, strict=True)
