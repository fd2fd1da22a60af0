"""`csram run`'s output and flags, and `csram config`."""

import subprocess

import numpy as np
import pytest

from csram import __version__, api
from csram.cli.run_tables import run_tables
from csram.config import builtin_configs, load_config
from tests.command import CSRAM, csram, refusal
from tests.run.support import PROGRAMS, QUICK, assert_refused, c_program, run, write

VARIABLES = """
int16_t matrix[2][3], negated[2][3];
float scale;
uint32_t unused[4] = {1, 2, 3, 4};
CSRAM_DATA csram_line_t line;
"""
NEGATE = """
for (int i = 0; i < 6; i++) negated[i / 3][i % 3] = -matrix[i / 3][i % 3] * (int)scale;
_cm_add16_mmm(&line, &line, &line);
"""


def saved(path, array):
    np.save(path, array)
    return path


def test_json_is_alone_on_standard_output_and_has_the_promised_fields(tmp_path):
    body = 'csram_region_begin("r"); puts("hi"); _cm_bcast8_r(0); csram_region_end(); return 3;'
    outcome = csram("run", c_program(tmp_path, body, VARIABLES), "--json", status=1)
    result = outcome.json
    assert_refused(outcome, 1, "exit code 3")
    assert (result["schema"], result["exit_code"], result["console"]) == (1, 3, "hi\n")
    assert (result["config"]["name"], result["sim"]) == ("full", "verilator")
    assert result["cycles"] > result["instructions"] > result["regions"]["r"]["instructions"] > 0
    assert result["csram_instructions"] == result["regions"]["r"]["activity"]["alu_busy"] == 1
    assert result["code_bytes"] > 0 and 0 < result["stack_bytes"] < 256
    assert "-O2" in result["tools"]["cflags"] and "Verilator" in result["tools"]["verilator"]


def test_the_table_follows_the_console_and_keeps_names_as_text(tmp_path):
    body = 'csram_region_begin("[bold]:smile:[/x]"); printf("no newline"); csram_region_end();'
    outcome = run(c_program(tmp_path, body))
    assert outcome.status == 0
    assert outcome.out.startswith("no newline\n") and "[bold]:smile:[/x]" in outcome.out


def test_the_console_shows_while_the_program_runs(tmp_path):
    source = c_program(tmp_path, 'printf("alive"); for (;;) {}')
    command = [*CSRAM, "run", source, *QUICK, "--max-cycles", str(10**12)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.read(5) == b"alive"
        finally:
            process.kill()


def test_arrays_load_in_any_memory_layout_and_dump_as_declared(tmp_path):
    matrix = np.asfortranarray(np.arange(6, dtype=">i2").reshape(2, 3))
    loads = {"matrix": matrix, "scale": np.float32(2), "line": np.arange(4, dtype="u2")}
    outcome = run(
        c_program(tmp_path, NEGATE, VARIABLES),
        *(f"--load={name}={saved(tmp_path / f'a={name}.npy', x)}" for name, x in loads.items()),
        *(f"--dump={name}={tmp_path / name}" for name in ("negated", "line", "unused")),
    )
    assert outcome.status == 0, outcome
    negated, line, unused = (np.load(tmp_path / name) for name in ("negated", "line", "unused"))
    assert negated.dtype == np.int16 and np.array_equal(negated, -2 * matrix)
    assert line.view("<u2").tolist() == [0, 2, 4, 6, 0, 0, 0, 0]
    assert unused.tolist() == [1, 2, 3, 4]


def test_bad_loads_and_dumps_are_refused_before_the_run(tmp_path):
    source = c_program(tmp_path, 'puts("ran");' + NEGATE, VARIABLES)

    def refused(flag, cause):
        outcome = run(source, flag)
        assert_refused(outcome, 2, cause)
        assert outcome.out == ""

    def load(array):
        return f"--load=matrix={saved(tmp_path / 'a.npy', array)}"

    refused(load(np.arange(7)), "holds 7 of int64, and the variable is int16[2][3]")
    refused(load(np.full(6, 0.5)), "int16 cannot hold the float64 value 0.5")
    refused(load(np.array(["a"])), "not integers or floats")
    refused(load(np.array([{}])), "not a .npy file of numbers")
    refused(f"--load=matrix={source}", "not a .npy file")
    refused(f"--load=matrix={write(tmp_path / 'empty.npy', '')}", "not a .npy file")
    refused(f"--load=matrix={tmp_path / 'absent.npy'}", "does not exist")
    refused("--load=matrix", "SYMBOL=FILE.npy")
    refused(f"--dump=absent={tmp_path / 'a.npy'}", "no symbol 'absent'")
    refused(f"--dump=matrix={tmp_path / 'absent/a.npy'}", "there is no folder")


def test_a_file_in_the_home_of_an_unknown_user_is_refused():
    program = PROGRAMS / "inspected.c"
    assert "no folder ~no-such-user" in refusal("run", program, "--dump", "x=~no-such-user/x.npy")


def test_an_extension_that_is_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "neither a folder" in refusal("config", "--ext", tmp_path / "loop")
    (tmp_path / "hw.toml").write_text('schema = 1\nextensions = ["./loop"]\n')
    assert "cannot read" in refusal("config", tmp_path / "hw.toml")


def test_the_summary_counts_one_bank_in_the_singular():
    stored = api.load(PROGRAMS.parents[1] / "data/released/run.json")
    one_bank = stored.model_copy(update={"config": stored.config.model_copy(update={"banks": 1})})
    assert "lines, 1 bank)" in str(run_tables(one_bank).renderables[-1])


def test_cflags_reach_the_compiler_and_the_linker(tmp_path):
    source = c_program(tmp_path, 'volatile double x = X; printf("%s %.1f", T, sqrt(x));')
    flags = """-DX=6.25 '-DT="a b"' -include math.h -lm"""
    assert run(source, "--cflags", flags, "--json").json["console"] == "a b 2.5"


def test_random_words_come_from_a_file(tmp_path):
    source = c_program(tmp_path, 'printf("%lx", csram_random_word());')
    outcome = run(source, "--random", write(tmp_path / "random", "abcd"), "--json")
    assert outcome.json["console"] == "64636261"


def test_warnings_are_shown_from_the_cache_too(tmp_path):
    source = c_program(tmp_path, "int idle;")
    for _ in range(2):
        outcome = run(source, "--cflags=-Wall")
        assert outcome.status == 0 and "unused variable" in outcome.err


def test_version_needs_no_installed_package():
    assert __version__ in csram("--version").out


@pytest.mark.parametrize("name", builtin_configs())
def test_a_printed_configuration_loads_again_unchanged(tmp_path, name):
    printed = csram("config", name, "--banks", 8).out
    as_windows_saves_it = "\ufeff" + printed.replace("\n", "\r\n\r\n")
    for text in (printed, as_windows_saves_it):
        path = write(tmp_path / "my hardware.toml", text)
        assert load_config(str(path)).to_json() == load_config(name, banks=8).to_json()


def test_a_printed_configuration_runs(tmp_path):
    path = write(tmp_path / "mine.toml", csram("config", "mac16").out)
    assert run(c_program(tmp_path, ""), "--hw", path).status == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("banks = 4", "bank = 4", "bank: unknown key"),
        ("banks = 4", 'banks = "4"', "banks"),
        ("banks = 4", "banks = 3", "banks must be a power of two"),
        ("banks = 4", "banks = ", "not TOML"),
        ("schema = 1", "schema = 2", "schema"),
        ("size_bytes = 262144", "size_bytes = 4194304", "an instruction can name 65536"),
        ("extensions = [", 'extensions = ["warp", ', "warp"),
    ],
)
def test_a_bad_configuration_file_is_refused_by_name(tmp_path, old, new, cause):
    path = write(tmp_path / "bad.toml", csram("config", "mac16").out.replace(old, new))
    assert_refused(csram("config", path, status=None), 2, "bad.toml", cause)
