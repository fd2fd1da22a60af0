"""A report and a sweep lose no results."""

import json
import os
import shutil
from pathlib import Path

import pytest

from csram import api
from csram.records.results import Results
from csram.records.sweep import Sweep
from csram.report.provenance import provenance_tables
from csram.report.sweep_folder import SweepFolder
from tests.command import read_csv, refusal
from tests.run.support import c_program

RELEASED = Path(__file__).parents[1] / "data" / "released"


@pytest.fixture(autouse=True)
def _beside_a_sweep(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sw").mkdir()
    shutil.copy(RELEASED / "sweep.json", "sw")
    shutil.copy(RELEASED / "run.json", ".")


@pytest.mark.parametrize("given", ["sw", "sw/sweep.json", "sw/../sw/"])
@pytest.mark.parametrize("out", ["sw/sweep.json", "symbolic", "hard", "run.json"])
@pytest.mark.quick
def test_the_page_never_replaces_results(given, out):
    Path("symbolic").symlink_to("sw/sweep.json")
    os.link("sw/sweep.json", "hard")
    content = Path(out).read_bytes()
    assert f"cannot write {out}" in refusal("report", given, "--out", out)
    assert Path(out).read_bytes() == content


def test_the_page_does_not_replace_the_table_of_the_sweep_that_it_shows():
    assert "also uses it" in refusal("report", "sw", "--out=sw/sweep.csv")


def test_an_exported_table_replaces_neither_results_nor_the_page():
    flags = ("report", "run.json", "--export=tables")
    assert "also uses it" in refusal(*flags, "--out=tables/tools.csv")
    Path("tables/tools.csv").symlink_to("../run.json")
    assert "also uses it, as run.json" in refusal(*flags)
    assert not Path("report.html").exists()


def test_a_sweep_refuses_a_folder_whose_files_lead_to_its_program(tmp_path):
    os.link(c_program(tmp_path, "this is not C"), "sw/sweep.csv")
    assert "also uses it, as program.c" in refusal("sweep", "program.c", "--out=sw")


def test_an_unfinished_sweep_replaces_only_the_operations_that_it_measured(kem_document):
    def sweep(*operations, cycles):
        ops = {name: kem_document["ops"]["keygen"] | {"cycles": cycles} for name in operations}
        return Sweep.model_validate({"runs": [kem_document | {"ops": ops}]})

    folder = SweepFolder(Path("sw"), [])
    folder.write(sweep("keygen", "encaps", cycles=1))
    folder.add(sweep("keygen", cycles=2))
    rows = read_csv(Path("sw/sweep.csv"))
    assert {row["op"]: row["cycles"] for row in rows} == {"keygen": "2", "encaps": "1"}
    assert api.load("sw").measurements == 2


@pytest.mark.parametrize(
    ("setting", "flag"),
    [("share_multipliers", "--without sharing"), ("isolate_operands", "--without isolation")],
)
def test_the_command_to_repeat_a_synthesis_leaves_out_what_it_left_out(setting, flag):
    def command(document):
        survey = api.Synthesis.model_validate(document)
        return provenance_tables(Results([survey]))["commands"].rows[0][0]

    document = json.loads((RELEASED / "synth-full.json").read_text())
    usual = command(document)
    for design in document["designs"].values():
        design["config"][setting] = False
    assert flag not in usual and "toml" not in usual
    assert command(document).replace(f" {flag}", "") == usual != command(document)
