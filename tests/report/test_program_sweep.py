"""`csram sweep PROGRAM`: a user's program over hardware, extensions and macros."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from csram.config import load_config
from csram.records.reading import parse_result
from csram.records.results import Results
from tests.command import csram, read_csv, refusal
from tests.ext.support import MONTGOMERY
from tests.run.support import c_program, foreign_elf, write
from tests.technology import real_cells_and_toy_macros

SUM = """
_Static_assert(N > 0, "N must be positive");
csram_region_begin("sum");
for (volatile int i = 0; i < N; i++) total += x[i % 4];
csram_region_end();
csram_region_begin("=print");
printf("%d\\n", total);
csram_region_end();
return N == 13;
"""


@pytest.fixture
def sweep(tmp_path, monkeypatch):
    """Returns the command's outcome, and the rows of its CSV file."""
    monkeypatch.chdir(tmp_path)
    c_program(tmp_path, SUM, "int total, x[4] = {1, 1, 1, 1};")

    def run(*flags, status=0):
        done = csram("sweep", "program.c", "--hw=mac16", *flags, status=status)
        return done, read_csv(tmp_path / "sweep" / "sweep.csv")

    return run


@pytest.mark.quick
def test_each_run_is_that_of_csram_run_and_each_region_a_row(sweep):
    np.save("x.npy", np.array([1, 2, 3, 4], np.int32))
    inputs = ("--load=x=x.npy", "--cflags=-O1", "--json")
    done, rows = sweep("--define=N=4, 8", "--define=N=4", *inputs)
    alone = [csram("run", "program.c", "--hw=mac16", *inputs, f"--define=N={n}").json for n in "48"]
    assert done.json["runs"] == alone
    assert [run["defines"] for run in alone] == [{"N": "4"}, {"N": "8"}]
    assert [run["console"] for run in alone] == ["10\n", "20\n"]
    assert [(row["program"], row["N"], row["region"], int(row["cycles"])) for row in rows] == [
        ("program.c", n, shown, run["regions"][name]["cycles"])
        for n, run in zip("48", alone, strict=True)
        for name, shown in (("sum", "sum"), ("=print", "'=print"))
    ]


@pytest.mark.quick
def test_a_point_that_returns_non_zero_or_does_not_compile_is_a_failure(sweep):
    done, rows = sweep("--define=N=-1,13,2", status=1)
    assert "2 of 3 measurements failed" in done.err and "=print" in done.out
    assert [row["N"] for row in rows] == ["2", "2", "-1", "13"]
    assert "N must be positive" in rows[2]["error"]
    assert rows[3]["error"] == "the program ended with exit code 1 after printing '13'"


@pytest.mark.usefixtures("no_results_yet")
def test_a_sweep_runs_only_what_is_new_or_has_changed(sweep):
    def kept(*flags):
        return sweep("--load=x=x.npy", *flags)[0].err.count("kept from an earlier run")

    np.save("x.npy", np.zeros(4, np.int32))
    assert [kept("--define=N=1,2"), kept("--define=N=1,2,3")] == [0, 2]
    np.save("x.npy", np.ones(4, np.int32))
    assert [kept("--define=N=1"), kept("--define=N=1")] == [0, 1]
    source = Path("program.c")
    source.write_text(source.read_text().replace("total +=", "total -="))
    assert kept("--define=N=1") == 0


def test_a_report_tells_runs_apart_by_their_data_and_forgets_a_mended_failure(sweep):
    def measured(random, *flags, status=0):
        Path("random.bin").write_bytes(random)
        inputs = ("--random=random.bin", "--cflags=-DK=3 -O1", "--define=N=1", "--json")
        done, rows = sweep(*inputs, *flags, status=status)
        assert rows[0]["K"] == "3"
        return parse_result(done.json)

    failed = measured(b"aaaa", "--max-cycles=5", status=1)
    other, mended = measured(b"bbbb"), measured(b"aaaa")
    counts = [
        (len(results.points), len(results.failures))
        for results in map(Results, ([failed, other], [failed, other, mended], [mended, failed]))
    ]
    assert counts == [(1, 1), (2, 0), (0, 1)]


def test_warnings_come_once_and_an_error_directive_is_not_buried(sweep):
    c_program(Path(), "", "#warning heed this\n#if N == 3\n#error not three\n#endif")
    done, rows = sweep("--define=N=1,2,3", status=1)
    assert done.err.count("warning: #warning heed this") == 1
    assert "not three" in rows[-1]["error"] and "typedef" not in rows[-1]["error"]


def test_two_configurations_of_one_name_go_by_their_arguments(sweep):
    Path("mine.toml").write_text(replace(load_config("full"), name="mac16").to_toml())
    done, rows = sweep("--hw=mine.toml", "--define=N=1")
    assert [row["hw"] for row in rows[::2]] == ["mac16", "mine.toml"]
    assert "In every row: line bits 128, banks 4, N 1." in done.out


def test_macros_multiply_and_one_named_like_a_column_gets_another(sweep):
    _, rows = sweep("--define=N=1,2", "--define=banks=a,b", "--sim=spike")
    found = [(row["N"], row["define_banks"], row["banks"], row["cycles"]) for row in rows[::2]]
    assert found == [(n, word, "4", "") for n in "12" for word in "ab"]


def test_an_extension_is_tried_without_and_with(sweep):
    c_program(Path(), '#if CSRAM_HAS_MONTGOMERY\nputs("with");\n#endif')
    done, rows = sweep("--try-ext", MONTGOMERY, "--json")
    assert [run["console"] for run in done.json["runs"]] == ["", "with\n"]
    assert [(row["hw"], row["region"]) for row in rows] == [
        ("mac16", "whole run"),
        ("mac16+montgomery", "whole run"),
    ]


def test_each_region_has_the_time_area_and_energy_that_csram_run_gives(sweep, tmp_path):
    flags = ("--energy", "--tech", real_cells_and_toy_macros(tmp_path), "--json")
    _, rows = sweep("--define=N=50", *flags)
    cost = csram("run", "program.c", "--hw=mac16", "--cflags=-DN=50", *flags).json["energy"]
    for row, region in zip(rows, cost["regions"].values(), strict=True):
        assert float(row["energy_uj"]) == region["total_uj"]
        assert float(row["time_us"]) == pytest.approx(region["time_us"])
        assert float(row["wrapper_um2"]) == cost["area_um2"]["wrapper"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("program.c --define N", "it takes NAME=V1,V2"),
        ("program.c --define N=1,", "--define N lacks a value"),
        ("program.c --define 9=1", "not the name of a C macro"),
        ("program.c --impl opt", "not for a sweep of your own program"),
        ("program.c --load x=program.c", "is not a .npy file"),
        ("program.c --try-ext absent", "absent"),
        ("program.c foreign.elf", "an ELF file runs alone"),
        ("foreign.elf --define N=1", "need sources"),
        ("notes.txt", "is not an ELF file"),
        ("absent.c", "does not exist"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(sweep, tmp_path, flags, cause):
    foreign_elf(tmp_path, ".globl _start\n_start: j _start\n")
    write(tmp_path / "notes.txt", "text")
    assert cause in refusal("sweep", *flags.split())
    assert not (tmp_path / "sweep").exists()
