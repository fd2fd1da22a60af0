"""Gains in the report, and results from csram 0.1, which were timed and priced otherwise."""

import json
from pathlib import Path

import pytest

from csram import __version__
from csram.records.reading import parse_result
from csram.records.results import Results
from tests.command import csram, read_csv

RELEASED = Path(__file__).parents[1] / "data" / "released"
OLD_RUNS, OLD_SYNTHESIS = RELEASED / "compare-energy.json", RELEASED / "synth-full.json"
GAINS = "frodokem-640-shake-keygen-gains.csv"


def report(folder, *files):
    said = csram("report", *files, "--out", folder / "page.html", "--export", folder).err
    return " ".join(said.split()), (folder / "page.html").read_text(encoding="utf-8")


def current(folder, impl, cycles, clock_ns, total_uj):
    """A stored run with today's fields, and made-up figures."""
    run = json.loads(OLD_RUNS.read_text())["runs"][0] | {"impl": impl}
    run["tools"]["csram"] = __version__
    keygen = run["ops"]["keygen"]
    keygen["cycles"] = cycles
    path = {"start": "a", "end": "b"}
    keygen["energy"] |= {"clock_ns": clock_ns, "total_uj": total_uj, "soc_path": path}
    (folder / f"{impl}.json").write_text(json.dumps(run))
    return folder / f"{impl}.json"


def gains(folder, implementation):
    rows = read_csv(folder / GAINS)
    return [list(row.values())[1:] for row in rows if row["implementation"] == implementation]


@pytest.mark.quick
def test_gains_are_against_the_best_rival_at_each_socs_clock(tmp_path):
    figures = {"opt-hash": (9000, 9, 90), "simd-hash": (3000, 12, 60), "nmc-full": (500, 9, 30)}
    said, page = report(tmp_path, *(current(tmp_path, n, *each) for n, each in figures.items()))
    assert gains(tmp_path, "nmc-full") == [["simd-hash", "6.0", "8.0", "2.0"]]
    assert "csram 0.1" not in said + page


def test_stored_results_open_whole_and_are_called_outdated(tmp_path):
    said, page = report(tmp_path, OLD_RUNS, OLD_SYNTHESIS)
    assert "are from csram 0.1" in said and "are from csram 0.1" in page
    stored = [run["ops"]["keygen"]["energy"] for run in json.loads(OLD_RUNS.read_text())["runs"]]
    rows = read_csv(tmp_path / "frodokem-640-shake-keygen-energy.csv")
    assert [float(row["total µJ"]) for row in rows] == [each["total_uj"] for each in stored]
    assert float(read_csv(tmp_path / "synthesis.csv")[0]["SoC clock ns"]) == 7.4377


def test_a_mix_says_so_and_gives_no_gain_in_time_across_it(tmp_path):
    said, page = report(tmp_path, OLD_RUNS, current(tmp_path, "simd-hash", 3_000_000, 9.6, 500))
    assert "mix times or energies" in said and "mix times or energies" in page
    assert list(read_csv(tmp_path / GAINS)[0]) == ["implementation", "against", "in cycles"]
    rows = read_csv(tmp_path / "frodokem-640-shake-keygen-energy.csv")
    assert [row["outdated method"] for row in rows] == ["csram 0.1", "csram 0.1", ""]


def test_todays_cycles_at_an_old_clock_are_a_mix_too(tmp_path, kem_json):
    (tmp_path / "new.json").write_text(kem_json)
    assert json.loads(kem_json)["tools"]["csram"] == __version__
    assert "csram 0.1" not in report(tmp_path, tmp_path / "new.json")[0]
    assert "mix times or energies" in report(tmp_path, tmp_path / "new.json", OLD_SYNTHESIS)[0]


@pytest.mark.quick
def test_a_clock_measured_again_replaces_the_old_one_in_either_order():
    run = json.loads(OLD_RUNS.read_text())["runs"][0]
    del run["ops"]["keygen"]["energy"]
    old, new = (json.loads(OLD_SYNTHESIS.read_text()) for _ in range(2))
    new["designs"]["full"] |= {"soc_clock_ns": 9.5, "soc_path": {"start": "a", "end": "b"}}
    for syntheses in ([old, new], [new, old]):
        results = Results(map(parse_result, [run, *syntheses]))
        assert results.prices(results.points[0])["sg13g2"].clock_ns == 9.5
