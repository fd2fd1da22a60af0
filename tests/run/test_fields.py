"""No value spills out of its field: the compiler refuses a constant, and --check a variable."""

import shutil
import subprocess

import numpy as np
import pytest

from csram.build.firmware import TARGET_FLAGS
from csram.support import tools
from csram.support.resources import SOURCE_ROOT
from tests.ext.support import MONTGOMERY
from tests.run.support import assert_refused, c_program, each_simulator, run, write

LINES = "CSRAM_BANK(0) csram_line_t a[8]; CSRAM_BANK(1) csram_line_t b[8]; volatile uint32_t sink;"
WIDE = 1 << 32
INCLUDES = [
    f"-I{SOURCE_ROOT}/sw/{name}" for name in ("csram_macros", "csram_macros/generated", "runtime")
]
# A statement with a field V, the outermost values that fit, those that do not, and the rule.
FIELDS = [
    ("csram_loop(V, 1, 0, 0, 0)", (0, 2), (-1, 3), "the level of a loop is 0, 1 or 2"),
    ("csram_loop(0, V, 0, 0, 0)", (0, 65535), (-1, 65536, WIDE), "loop 0: the count has 16 bits"),
    ("csram_loop(1, 1, V, 0, 0)", (0, 65535), (-1, 65536), "loop 1: the stride of the destination"),
    ("csram_loop(2, 1, 0, V, 0)", (0, 65535), (-1, 65536), "loop 2: the stride of source 1"),
    ("csram_loop(0, 1, 0, 0, V)", (0, 65535), (-1, 65536), "loop 0: the stride of source 2"),
    ("csram_repeat(V)", (1, 3), (0, 4, (1 << 30) + 1), "the number of loops is 1, 2 or 3"),
    ("csram_reduce(V, 1)", (1, 3), (0, 4), "the number of loops is 1, 2 or 3"),
    ("csram_reduce(1, V)", (0, 3), (-1, 4), "the start of a reduction"),
    ("sink = CSRAM_SOURCES(V, 0)", (0, 65535), (-1, 65536), "source 1 has 16 bits"),
    ("sink = CSRAM_SOURCES(0, V)", (-32768, 65535), (-32769, 65536), "source 2 has 16 bits"),
    ("sink = CSRAM_OFFSETS(V, 0)", (0, 255), (-1, 256), "the offset of the destination has 8"),
    ("sink = CSRAM_OFFSETS(0, V)", (0, 255), (-1, 256), "the offset of the source has 8 bits"),
    ("sink = CSRAM_SPONGE(V, 6)", (8, 168), (0, 135, 176), "the rate is a multiple of 8"),
    ("sink = CSRAM_SPONGE(8, V)", (0, 255), (-1, 256), "the padding has 8 bits"),
    ("sink = CSRAM_SHA3(V)", (128, 768), (96, 257, 800), "the digest is a multiple of 32"),
    ("sink = CSRAM_COUNT_BIG_ENDIAN(V, 0)", (0, 255), (-1, 256), "the step has 8 bits"),
    ("sink = CSRAM_COUNT_LITTLE_ENDIAN(1, V)", (0, 15), (-1, 16), "the byte at which the step"),
    ("_cm_slli16_mm(a, b, V)", (-32768, 65535), (-32769, 65536), "the immediate has 16 bits"),
    ("_cm_bcast32_m(a, V)", (-1 << 31, WIDE - 1), (-1 - (1 << 31), WIDE), "immediate has 32 bits"),
    ("_cm_pack_mm(a, 8, b, 8, V)", (1, 16), (0, 17, 65537), "immediate of pack is from 1 to 16"),
    ("_cm_hash_mm(a, V, b, 8)", (0, 128), (-1, WIDE), "the length of the destination"),
    ("_cm_hash_mm(a, 8, b, V)", (0, 128), (-1, WIDE), "the length of the source"),
    ("_cm_param(V, 0)", (0, 8), (-1, 65536), "the destination has 16 bits"),
    ("_cm_not_mm_raw(V, 0)", (0, 16383), (-1, 65536), "the destination has 16 bits"),
    ("_cm_bcast32_r_raw(V)", (-1, WIDE - 1), (WIDE,), "the data word has 32 bits"),
]
each_field = pytest.mark.parametrize(
    ("statement", "fitting", "spilling", "rule"), FIELDS, ids=[field[0] for field in FIELDS]
)


def with_value(statement, value):
    return statement.replace("(V", f"({value}").replace(" V", f" {value}") + ";"


def compile_text(text, *flags):
    command = [tools.RISCV_GCC, *TARGET_FLAGS, *INCLUDES, "-Wall", "-Wextra", *flags, "-S", "-o-"]
    source = f'#include "csram.h"\n{LINES}\n{text}\n'
    return subprocess.run(
        [*command, "-"], input=source, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("check", ["-UCSRAM_CHECK", "-DCSRAM_CHECK"])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("language", ["-xc", "-xc++"])
def test_the_compiler_refuses_just_the_constants_that_do_not_fit(language, level, check):
    good = [with_value(text, value) for text, fitting, *_ in FIELDS for value in fitting]
    compiled = compile_text(f"void f(void) {{ {' '.join(good)} }}", language, level, check)
    assert (compiled.returncode, compiled.stderr) == (0, "")

    bad = [(with_value(text, v), rule) for text, _, spilling, rule in FIELDS for v in spilling]
    text = "\n".join(f"void f{n}(void) {{ {statement} }}" for n, (statement, _) in enumerate(bad))
    log = compile_text(text, language, level, check, "-fno-ipa-icf", "-ftrack-macro-expansion=0")
    for line, (statement, rule) in enumerate(bad, 3):
        errors = [each for each in log.stderr.splitlines() if each.startswith(f"<stdin>:{line}:")]
        assert any(rule in error for error in errors), statement


@pytest.mark.parametrize("check", ["-UCSRAM_CHECK", "-DCSRAM_CHECK"])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("language", ["-xc", "-xc++"])
def test_the_checks_leave_ordinary_code_alone(language, level, check):
    text = """
        enum { N = 70000, TWO = 2 };
        uint32_t table[] = {CSRAM_SOURCES(1, TWO), CSRAM_SHA3(256), CSRAM_OFFSETS(1, 1)};
        char sized[CSRAM_COUNT_BIG_ENDIAN(1, 0)];
        #if CSRAM_SHAKE128 != 0x151F
        #error
        #endif
        static const uint16_t shared = 9;
        struct bits { unsigned few : 3; uint8_t byte; size_t size; };
        int f(struct bits s, int count) {
          if (N < 65536) csram_loop(0, N, 1, 1, 1);
          csram_loop(s.few, s.byte, s.size, ({ int least = count; least; }), count > 0);
          _cm_slli16_mm(a, b, ~0u);
          const int local = 3;
          csram_loop(TWO, local, shared, local * shared, (int)1.5);
          #define WHOLE_LOOP 0, 4, 1, 1, 0
          csram_loop(WHOLE_LOOP);
          switch (count) { case CSRAM_SPONGE(8, 1): return 1; }
          return 0;
        }"""
    compiled = compile_text(text, language, level, check)
    assert (compiled.returncode, compiled.stderr) == (0, "")


@pytest.mark.parametrize("level", ["-O0", "-Os", "-O2"])
def test_without_check_the_code_is_as_if_there_were_none(level):
    body = " ".join(with_value(text, v) for text, fitting, *_ in FIELDS for v in ("n", fitting[1]))
    function = f"void f(int n) {{ while (n--) {{ {body} }} }}"
    bare = "#undef CSRAM_FIELD_\n#define CSRAM_FIELD_(where, value, ...) (value)\n"
    checked, plain = (compile_text(top + function, "-xc", level) for top in ("\n\n", bare))
    assert checked.stdout == plain.stdout
    assert plain.returncode == 0


def test_the_error_points_at_the_users_line(tmp_path):
    outcome = run(c_program(tmp_path, "csram_loop(1, 70000, 0, 0, 0);"))
    assert_refused(outcome, 2, "program.c:5:1: error: a constant does not fit: loop 1: the count")
    assert "CSRAM_FIELD" not in outcome.err


@each_field
def test_check_refuses_just_the_variables_that_do_not_fit(
    tmp_path, statement, fitting, spilling, rule
):
    source = c_program(tmp_path, with_value(statement, "value"), f"{LINES} long long value;")

    def outcome(value):
        data = tmp_path / "value.npy"
        np.save(data, np.int64(value))
        return run(source, "--hw=full", "--check", f"--load=value={data}")

    for value in fitting:
        assert outcome(value).status == 0
    for value in spilling:
        assert_refused(outcome(value), 1, rule, f"so it cannot be {value:,} (pc", "in main")


@each_simulator
def test_check_evaluates_a_variable_once(tmp_path, sim):
    body = 'int n = 65535 + sink; csram_loop(0, n++, 0, 0, 0); printf("%d", n);'
    source = c_program(tmp_path, body + "csram_loop(0, n, 0, 0, 0); puts(0);", LINES)
    outcome = run(source, "--hw=full", "--check", "--sim", sim, "--cflags=-w")
    assert_refused(outcome, 1, "loop 0: the count has 16 bits and no sign, so it cannot be 65,536")
    assert outcome.out == "65536"


def test_an_extensions_macros_are_checked_too(tmp_path):
    shutil.copytree(MONTGOMERY, folder := tmp_path / "extension")
    entry = """
        [[instruction]]
        name = "nudge"
        opcode = 0xF0
        format = "I"
        summary = "a shift"
        executes = "slli16"
        immediate_range = [2, 5]
    """
    write(toml := folder / "extension.toml", toml.read_text() + entry)
    for body, rule in (
        ("_cm_nudge_mm(a, b, 6);", "the immediate of nudge is from 2 to 5"),
        ("_cm_nudge_mm_raw(70000, 0);", "the destination has 16 bits"),
    ):
        assert_refused(run(c_program(tmp_path, body, LINES), "--ext", folder), 2, rule)
