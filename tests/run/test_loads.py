"""`--load` gives the program the array's values, or refuses."""

import struct
import subprocess

import numpy as np
import pytest

from csram import api
from csram.build.arrays import Input, as_declared
from csram.build.declarations import declaration_of
from csram.build.firmware import TARGET_FLAGS, Source, build_firmware
from csram.build.program import read_program
from csram.config import load_config
from csram.support import tools
from csram.support.errors import InputError
from tests.command import csram
from tests.run.support import (
    PROGRAMS,
    assert_refused,
    c_program,
    each_simulator,
    foreign_elf,
    run,
    write,
)

NAN, INF = float("nan"), float("inf")


@pytest.fixture(scope="module", params=["-gdwarf-5", "-gdwarf-4"])
def declared(request):
    source = Source(PROGRAMS / "declared.c", ("-O2", request.param))
    return build_firmware(load_config("mac16"), [source], ["-Wl,--no-gc-sections"])


def load(program, name, values):
    return Input.of(values, "a.npy").load_for(program, name)


def packed(code, *values):
    return struct.pack(f"<{len(values)}{code}", *values)


def saved(folder, name, values):
    np.save(folder / f"{name}.npy", values)
    return f"--load={name}={folder / name}.npy"


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("u16", [1, 2, 3, 65535], packed("H", 1, 2, 3, 65535)),
        ("u16", np.array([1, 2], ">u4"), packed("H", 1, 2)),
        ("u16", np.array([1, 255], "u1"), packed("H", 1, 255)),
        ("u16", [2.0, -0.0], packed("H", 2, 0)),
        ("u16", [True, False], packed("H", 1, 0)),
        ("u16", np.arange(6).reshape(2, 3), packed("H", *range(6))),
        ("u16", [], b""),
        ("i8", [-128, 127], packed("b", -128, 127)),
        ("text", [104, 105], b"hi"),
        ("i64", [-(1 << 63), (1 << 63) - 1], packed("q", -(1 << 63), (1 << 63) - 1)),
        ("u64", [2.0**63], packed("Q", 1 << 63)),
        ("f32", [1.0, 2.0], packed("f", 1, 2)),
        ("f32", [NAN, -INF, 0.5], packed("f", NAN, -INF, 0.5)),
        ("f32", [1 << 24, -3], packed("f", 1 << 24, -3)),
        ("f64", np.array([0.5, 3], ">f4"), packed("d", 0.5, 3)),
        ("flags", [1, 0], b"\1\0"),
        ("flags", np.array([2, 0], "u1").view(bool), b"\1\0"),
        ("scalar", -7, packed("i", -7)),
        ("scalar", [-7], packed("i", -7)),
        ("grid", np.asfortranarray([[1, 2, 3], [4, 5, 6]]), packed("i", 1, 2, 3, 4, 5, 6)),
        ("grid", [[1, 2, 3]], packed("i", 1, 2, 3)),
        ("grid", [1, 2, 3, 4], packed("i", 1, 2, 3, 4)),
        ("cube", np.arange(24).reshape(6, 4), packed("h", *range(24))),
        ("rows", [[1, 2, 3], [4, 5, 6]], packed("H", 1, 2, 3, 4, 5, 6)),
        ("colours", [-1, 1], packed("i", -1, 1)),
        ("counter", 5, packed("I", 5)),
        ("pointers", [0x8000_0000], packed("I", 0x8000_0000)),
        ("pairs", [[1, -1], [2, -2]], packed("h", 1, -1, 2, -2)),
        ("mixed", np.arange(8, dtype="u1"), bytes(range(8))),
        ("lines", np.arange(16, dtype=">i2").reshape(4, 4), packed("h", *range(16))),
        ("lines", np.arange(3, dtype="u1"), b"\0\1\2"),
        ("tunable", [3, 4], packed("i", 3, 4)),
        ("hidden", [-3], packed("h", -3)),
        ("assembled", [1, 2, 3, 4], packed("H", 1, 2, 3, 4)),
    ],
)
def test_a_variable_gets_the_values_of_the_array(declared, name, values, expected):
    loaded = load(declared, name, values)
    assert (loaded.data, loaded.warning) == (expected, "")


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("u16", [1, 65536], "uint16 cannot hold the int64 value 65536 at [1]"),
        ("u16", np.array([-1], "i2"), "cannot hold the int16 value -1"),
        ("u16", [1.5], "value 1.5"),
        ("u16", [NAN], "value nan"),
        ("u16", [INF], "value inf"),
        ("u16", np.zeros(17, "u1"), "holds 17 of uint8, and the variable is uint16[16]"),
        ("u16", np.zeros(32, "i1"), "holds 32 of int8"),
        ("i8", np.array([200], "u1"), "int8 cannot hold"),
        ("text", [256], "uint8 cannot hold"),
        ("f32", [0.1], "a.astype(np.float32)"),
        ("f32", [1e300], "float32 cannot hold"),
        ("f32", np.zeros(16, "u1"), "holds 16 of uint8"),
        ("flags", [2], "bool cannot hold"),
        ("scalar", [1, 2], "holds 2 of int64, and the variable is int32"),
        ("grid", np.zeros((3, 2)), "the shape (3, 2), and the variable is int32[2][3]"),
        ("grid", np.zeros((2, 2)), "the shape (2, 2)"),
        ("cube", np.zeros((3, 2, 4)), "the shape (3, 2, 4)"),
        ("pairs", np.zeros((2, 3)), "the shape (2, 3)"),
        ("mixed", np.array([1, 2], "u4"), "a.view(np.uint8)"),
        ("mixed", np.zeros(9, "u1"), "has 9 bytes, and the variable 8"),
        ("bits", np.array([1], "u4"), "a.view(np.uint8)"),
        ("quad", [1.0, 2.0], "a.view(np.uint8)"),
        ("lines", [1, 2], "one of the union's int16, int32, int8, uint16, uint32, uint8"),
        ("lines", np.zeros(2, "f4"), "one of the union's"),
        ("fixed", [3, 4], "it is const"),
        ("folded", [3, 4], "it is static and never written"),
        ("bare", [1, 2], "int64 may be only numpy's default"),
        ("bare", [1.0], "float64 may be only numpy's default"),
    ],
)
def test_what_would_be_misread_is_refused(declared, name, values, cause):
    with pytest.raises(InputError) as refusal:
        load(declared, name, values)
    assert f"cannot load a.npy into {name}: " in str(refusal.value) and cause in str(refusal.value)


@pytest.mark.parametrize(
    "source", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]
)
def test_an_edge_value_is_loaded_just_if_it_can_be_kept_exactly(declared, source, monkeypatch):
    codes = {"i8": "b", "u16": "H", "scalar": "i", "i64": "q", "u64": "Q", "f32": "f", "f64": "d"}
    known = {name: declaration_of(declared, declared.symbol(name)) for name in codes}  # for speed
    monkeypatch.setattr("csram.build.loading.declaration_of", lambda _, symbol: known[symbol.name])
    powers = [1 << bits for bits in (0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64)]
    edges = {sign * power + step for power in powers for sign in (1, -1) for step in (-1, 0, 1)}
    limits = np.finfo(source) if source[0] == "f" else np.iinfo(source)
    held = [
        np.array([edge], source) for edge in edges if int(limits.min) <= edge <= int(limits.max)
    ]
    for name, code in codes.items():
        fitting = []
        for array in held:
            exact = int(array[0])
            try:
                fits = struct.unpack(f"<{code}", packed(code, exact)) == (exact,)
            except struct.error:
                fits = False
            if fits:
                fitting.append(packed(code, exact))
                assert load(declared, name, array).data == fitting[-1]
            else:
                with pytest.raises(InputError, match="cannot hold"):
                    load(declared, name, array)
        assert fitting


@pytest.mark.parametrize(
    ("name", "values", "warning"),
    [
        ("u16", np.arange(32, dtype="u1"), "raw bytes of u16"),
        ("pairs", np.arange(4, dtype="u1"), "raw bytes of pairs"),
        ("bare", np.arange(4, dtype="u4"), "it is taken to hold uint32"),
    ],
)
def test_raw_bytes_are_loaded_with_a_warning(declared, name, values, warning):
    loaded = load(declared, name, values)
    assert loaded.data == values.tobytes() and warning in loaded.warning


def test_a_dump_has_the_type_that_a_load_goes_by(declared):
    def dumped(name):
        array = as_declared(declared, name, bytes(declared.symbol(name).size))
        return array.dtype.name, array.shape

    assert dumped("rows") == ("uint16", (2, 3))
    assert dumped("assembled") == ("uint16", (4,))
    assert dumped("pairs") == ("uint8", (12,))


def test_numpys_default_types_reach_the_program_by_every_way_in(tmp_path):
    body = 'printf("%u %u %u %.2f", v[0], v[1], v[3], f[1]);'
    source = c_program(tmp_path, body, "uint16_t v[16]; float f[4];")
    arrays, printed = {"v": np.array([5, 6, 7, 8]), "f": np.array([1.0, 2.25])}, "5 6 8 2.25"
    flags = [saved(tmp_path, name, array) for name, array in arrays.items()]
    assert run(source, *flags, "--json").json["console"] == printed
    assert api.run(source, load=arrays, hw="mac16", sim="fast").console == printed
    swept = csram("sweep", source, *flags, "--hw=mac16", "--sim=fast", "--json", "--out", tmp_path)
    assert swept.json["runs"][0]["console"] == printed


def test_a_program_without_debug_information_says_what_it_assumes(tmp_path):
    source = c_program(tmp_path, "return v[1];", "short v[4];")
    outcome = run(source, "--cflags=-g0", saved(tmp_path, "v", np.array([1, 9], "i2")), "--json")
    assert outcome.json["exit_code"] == 9 and "it is taken to hold int16" in outcome.err
    assert_refused(run(source, "--cflags=-g0", saved(tmp_path, "v", [9])), 2, "no declared type")


def test_a_static_of_the_same_name_does_not_lend_its_type(tmp_path):
    other = "static volatile float v[2], w; int other(void) { return v[0] + w; }"
    before = "int v[2]; static volatile int w; int other(void);"
    sources = (
        write(tmp_path / "o.c", other),
        c_program(tmp_path, "return v[1] + w + other();", before),
    )
    assert run(*sources, saved(tmp_path, "v", [1, 9]), "--json").json["exit_code"] == 9
    assert_refused(run(*sources, saved(tmp_path, "w", 1)), 2, "several static variables")


def with_picolibcs_start(folder, name, text, *flags):
    """Its start-up code copies .data from flash, and clears .bss."""
    leave = "void _exit(int code) { *(volatile int *)0x20000004 = code; for (;;) {} }"
    leave = f'extern "C" {leave}' if name.endswith(".cpp") else leave
    places = "__flash=0x80000000 __flash_size=0x10000 __ram=0x80010000 __ram_size=0x10000"
    flags += ("-g", "-O1", "--crt0=hosted", *(f"-Wl,--defsym={p}" for p in places.split()))
    source, elf = write(folder / name, f"{leave}\n{text}"), folder / "own.elf"
    subprocess.run([tools.RISCV_GCC, *TARGET_FLAGS, *flags, source, "-o", elf], check=True)
    return elf


COPIED = """
int first[3] = {1, 2, 3}, cleared[2];
int moved[2] __attribute__((section(".data")));
int main(void) { return first[0] + first[1] + first[2] + cleared[1] + moved[1]; }
"""


@each_simulator
def test_a_load_survives_the_copying_of_data_and_is_refused_if_bss_is_cleared(tmp_path, sim):
    elf = with_picolibcs_start(tmp_path, "own.c", COPIED)
    assert any(s.data and s.address != s.run_address for s in read_program(elf).segments)
    loads = saved(tmp_path, "first", [10, 20]), saved(tmp_path, "moved", [0, 100])
    assert run(elf, *loads, "--json", "--sim", sim).json["exit_code"] == 133
    cleared = run(elf, saved(tmp_path, "cleared", [1, 2]), "--sim", sim)
    assert_refused(cleared, 2, "cannot load cleared", "overwrites it before main")


def test_a_constructor_may_not_undo_a_load(tmp_path):
    before = """int set, kept;
    __attribute__((constructor)) void early(void) { set = 1; puts("once"); }"""
    source = c_program(tmp_path, "return set + kept;", before)
    result = run(source, saved(tmp_path, "kept", 7), "--json").json
    assert (result["exit_code"], result["console"]) == (8, "once\n")
    assert_refused(run(source, saved(tmp_path, "set", 7)), 2, "overwrites it before main")


def test_without_main_a_load_goes_into_data_but_not_into_bss(tmp_path):
    text = ".globl _start\n_start: lw a0, a\nli t0, 0x20000004\nsw a0, (t0)\n1: j 1b\n"
    text += ".data\na: .word 0\n.size a, 4\n.bss\nb: .zero 4\n.size b, 4\n"
    elf = foreign_elf(tmp_path, text, "-Wl,-Ttext=0x80000000", "-mno-relax")
    assert run(elf, saved(tmp_path, "a", np.int32(6)), "--json").json["exit_code"] == 6
    assert_refused(run(elf, saved(tmp_path, "b", np.int32(6))), 2, "it is in .bss")


CPP = """
template <class T, int N> struct Array { T items[N]; static int made; };
namespace dsp { short taps[4] = {1}; }
struct Filter { static float gain[2]; };
float Filter::gain[2] = {1};
enum class Mode : unsigned char { off, on };
Mode modes[2] = {Mode::on};
Array<Array<short, 3>, 2> table = {1};
char16_t wide[2] = {1};
int main() {
  static volatile long long local[2] = {1};
  int sum = dsp::taps[1] + Filter::gain[1] + int(modes[1]);
  return sum + table.items[1].items[0] + wide[1] + local[1];
}
"""


@pytest.mark.parametrize("flag", ["-gdwarf-4", "-gdwarf-5"])
def test_variables_of_cpp_have_their_types(tmp_path, flag):
    elf = with_picolibcs_start(tmp_path, "own.cpp", CPP, flag, "-fno-exceptions")
    loads = {"_ZN3dsp4tapsE": [0, 1], "_ZN6Filter4gainE": [0, 2], "modes": [0, 4], "wide": [0, 8]}
    loads |= {"table": [[0, 0, 0], [16, 0, 0]], "_ZZ4mainE5local": [0, 32]}
    assert api.run(elf, load=loads, hw="mac16", sim="fast").exit_code == 63


READS_BOTH_WAYS = 'volatile int i = 1; printf("%d %d", v[1], v[i]);'


@pytest.mark.parametrize(
    ("before", "cflags"),
    [
        ("const int v[2] = {1, 2};", ""),
        ("const int v[2];", "-Os"),
        ("CSRAM_DATA const int v[2] = {1, 2};", ""),
        ("static int v[2] = {1, 2};", ""),
        ("static int v[2] = {1, 2};", "-flto"),
        ("int v[2] = {1, 2};", "-fwhole-program"),
        ("const int v[2] = {1, 2};", "-fwhole-program"),
        ("int v[2] = {1, 2};", "-g1"),
    ],
)
def test_values_that_the_compiler_would_fold_reach_the_program(tmp_path, before, cflags):
    source, given = c_program(tmp_path, READS_BOTH_WAYS, before), np.array([8, 9], "i4")
    record = api.run(source, load={"v": given}, cflags=cflags, hw="mac16", sim="fast")
    assert (record.console, record.cflags) == ("9 9", cflags.split())


@pytest.mark.parametrize(
    ("name", "before", "cflags", "cause"),
    [
        ("a.c", "const int n = 1, *v = &n - 1;", "", "it is const"),
        ("a.c", "static const int n[2] = {1, 2}, *v = n;", "", "it is const"),
        ("a.c", "const int n[2] = {1, 2}, *v = n;", "-flto", "it is const"),
        ("a.cpp", "inline const int n[2] = {1, 2}, *v = n;", "", "it is const"),
        ("a.c", "_Thread_local int n[2];\n#define v n", "", "n is thread-local"),
    ],
)
def test_values_that_cannot_be_kept_out_of_the_code_are_refused(
    tmp_path, name, before, cflags, cause
):
    text = f"#include <stdio.h>\n{before}\nint main(void) {{ {READS_BOTH_WAYS} }}"
    outcome = run(write(tmp_path / name, text), f"--cflags={cflags}", saved(tmp_path, "n", [7]))
    assert_refused(outcome, 2, cause)
