"""What users stored or wrote with csram 0.1, at commit 1a81262, still works.

That commit wrote the files in tests/data/released. Only the folders in their paths were removed.
"""

import json
from functools import reduce
from importlib import import_module
from operator import getitem
from pathlib import Path

import pytest

from csram import api
from csram.records.counts import Config
from csram.records.results import Results
from csram.report.points import points_table
from csram.workloads.registry import workload_called
from tests.command import csram, read_csv

RELEASED = Path(__file__).parent / "data" / "released"
RESULTS = sorted(path.name for path in RELEASED.glob("*.json"))
MEAN = RELEASED / "mean"
NAMES = {
    "config": "load_config",
    "errors": "CsramError InputError RunError",
    "firmware": "Source build_firmware",
    "generators": "Trivium Xoshiro",
    "isa.encoding": "encode",
    "isa.lanes": "signed",
    "isa.model": "Model",
    "simulate": "Job simulate",
    "synth.cost": "Flow load_technology price price_soc price_unit",
    "synth.energy": "Pricing",
    "verify.check": "check_streams check_timing small",
    "verify.mismatch": "MismatchError",
    "verify.testbench": "Testbench",
}


def stored(name):
    return json.loads((RELEASED / name).read_text())


def leaves(document, place=()):
    """Each plain value, by the keys that lead to it."""
    if isinstance(document, dict | list) and document:
        items = document.items() if isinstance(document, dict) else enumerate(document)
        return {k: v for key, item in items for k, v in leaves(item, (*place, key)).items()}
    return {place: document}


@pytest.mark.parametrize("name", RESULTS)
def test_a_stored_result_loses_no_field_in_its_record(name):
    again = leaves(api.load(RELEASED / name).to_json())
    assert {place: again.get(place, "lost") for place in leaves(stored(name))} == leaves(
        stored(name)
    )


def test_one_report_shows_every_stored_result(tmp_path):
    files = [RELEASED / name for name in RESULTS]
    csram("report", *files, "--out", tmp_path / "page.html", "--export", tmp_path)

    def column(file, name):
        return [row[name] for row in read_csv(tmp_path / f"{file}-cycles.csv")]

    sides = stored("ext-check.json")["benchmark"].values()
    assert column("mean_benchmark", "cycles") == [
        str(s["regions"]["average"]["cycles"]) for s in sides
    ]
    assert column("matmul-8x16x8", "matmul") == [str(stored("matmul.json")["cycles"])]
    cycles = stored("run.json")["regions"]["average"]["cycles"]
    assert column("program_with_average", "cycles") == [str(cycles)]
    assert column("frodokem-640-aes", "keygen") == ["39424210"]
    assert (
        read_csv(tmp_path / "failures.csv")[0]["error"]
        == stored("sweep.json")["failures"][0]["error"]
    )


def test_a_sweeps_table_keeps_its_columns_and_their_order():
    table = points_table(Results([api.load(RELEASED)]), [workload_called("FrodoKEM")]).csv()
    before = (RELEASED / "sweep.csv").read_text().splitlines()
    assert [row.rpartition(",")[0] for row in table.splitlines()] == before


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("run-profile.json", f"run {MEAN.name}/benchmark.c --hw full --profile"),
        ("matmul.json", "matmul --shape 8,16,8 --impl nmc-opt"),
    ],
)
def test_a_command_still_gives_every_field_that_it_gave(monkeypatch, name, command):
    monkeypatch.chdir(RELEASED)
    now = csram(*command.split(), "--json").json
    for place, before in leaves(stored(name)).items():
        assert type(reduce(getitem, place, now)) is type(before), place


def test_a_stored_configuration_means_what_it_meant():
    assert api.config(RELEASED / "mine.toml") == api.config("mac16", line_bits=64)


def test_hardware_stored_before_it_had_an_option_is_still_the_built_in_hardware():
    assert "aes_stages" not in stored("synth-full.json")["config"]["options"]
    assert api.load(RELEASED / "synth-full.json").config == Config.of(api.config("full"))


def test_a_stored_extension_passes_its_lint():
    assert "passes verilator -Wall" in csram("ext", "check", MEAN, "--stop-after=lint").out


@pytest.mark.long
def test_a_stored_extension_passes_its_check():
    flags = ("--stop-after=benchmark", "--instructions=2000", "--sim=fast", "--json")
    check = csram("ext", "check", MEAN, *flags)
    for side, before in stored("ext-check.json")["benchmark"].items():
        region = check.json["benchmark"][side]["regions"]["average"]
        assert region["csram_instructions"] == before["regions"]["average"]["csram_instructions"]
        assert region.keys() == before["regions"]["average"].keys() - {"energy"}


def test_the_documented_names_are_where_they_were():
    for module, names in NAMES.items():
        for name in names.split():
            assert callable(getattr(import_module(f"csram.{module}"), name))


def test_the_documented_way_to_run_an_instruction_on_the_model():
    from csram.config import load_config
    from csram.isa.encoding import encode
    from csram.isa.model import Model

    config = load_config("mac16", ext=[str(MEAN)])
    model = Model(config)
    model.memory[0], model.memory[16] = 10, 20
    model.execute(encode(config.isa, "average16_mmm", 2, 0, 1))
    assert model.memory[32] == 15
