"""`csram report` on a user's program: trends, the Pareto front, and awkward names."""

import json
from pathlib import Path

import pytest

from csram.config import load_config
from csram.records.reading import parse_result
from csram.records.results import Results
from csram.report.contents import MOST_REGIONS
from csram.report.provenance import provenance_tables
from tests.command import read_csv, refusal
from tests.report.support import chart_texts, design, make_report, survey

STORED = json.loads((Path(__file__).parents[1] / "data/released/run.json").read_text())


def run(regions, line_bits=128, flags="", name="mac16", **fields):
    """A stored run, with made-up cycles for each region."""
    (usual,) = STORED["regions"].values()
    return STORED | {
        "program": ["ntt.c"],
        "regions": {region: usual | {"cycles": cycles} for region, cycles in regions.items()},
        "config": STORED["config"] | {"name": name, "line_bits": line_bits},
        "tools": {"csram": "0.2.0", "cflags": f"-march=rv32imc -O2 {flags}"},
        **fields,
    }


def priced(document, wrapper_um2, clock_ns=10.0):
    timing = {"soc_clock_ns": clock_ns, "soc_path": {"start": "a", "end": "b"}}
    return [document, survey({"it": design(document["config"], wrapper_um2, 5.0, 1.0) | timing})]


@pytest.mark.quick
def test_the_front_has_the_points_that_no_rival_beats(tmp_path):
    points = [
        *priced(run({"ntt": 900}, 64), 1e5),
        *priced(run({"ntt": 500}, 128), 2e5),
        *priced(run({"ntt": 500}, 256), 3e5, clock_ns=9.0),  # no fewer cycles, but less time
        *priced(run({"ntt": 400}, 512), 4e5, clock_ns=20.0),  # fewer cycles, but more time
        *priced(run({"ntt": 950}, 1024), 5e5),
        run({"ntt": 1}, 64, "-DN=1"),  # another job, which has no rival
    ]
    _, exports = make_report(tmp_path, points)
    rows = read_csv(exports / "ntt.c-ntt-pareto.csv")
    fronts = ["cycles, time", "cycles, time", "time", "cycles", "", ""]
    assert [row["on the front in"] for row in rows] == fronts
    assert [float(row["time µs"]) for row in rows] == [9, 5, 4.5, 8, 9.5, 0.01]
    for name in ("area-toy", "time-by-area-toy"):
        assert {"Pareto front", "512 bits"} <= set(chart_texts(exports / f"ntt.c-ntt-{name}.svg"))
    assert {"line bits", "1024", "time, µs in toy"} <= set(
        chart_texts(exports / "ntt.c-ntt-time-by-line-bits-toy.svg")
    )


@pytest.mark.parametrize(
    ("values", "ticks"),
    [("64 8 0x10", "8 0x10 64"), ("-1 0 1", "-1 0 1"), ("slow 1e999 $x$", "slow 1e999 $x$")],
)
def test_separate_runs_are_plotted_against_the_macro_that_they_differ_in(tmp_path, values, ticks):
    runs = [run({"a": 10, "b": 20}, flags=f"-D 'N={value}' -DM=1") for value in values.split()]
    _, exports = make_report(tmp_path, runs)
    charts = sorted(path.name for path in exports.glob("*.svg"))
    assert charts == ["ntt.c-a-cycles-by-n.svg", "ntt.c-b-cycles-by-n.svg"]
    assert chart_texts(exports / charts[0])[:4] == [*ticks.split(), "N"]
    assert len(read_csv(exports / "ntt.c-cycles.csv")) == 6


def test_hardware_is_the_axis_where_nothing_else_was_swept(tmp_path):
    _, exports = make_report(tmp_path, [run({"a": 10}), run({"a": 5}, name="mac16+ntt")])
    assert chart_texts(exports / "ntt.c-a-cycles-by-hardware.svg")[:2] == ["mac16", "mac16+ntt"]


def test_one_run_sets_its_regions_side_by_side(tmp_path):
    page, exports = make_report(tmp_path, [run({"cpu": 12345, "csram": 678})])
    assert {"cpu", "12,345", "csram", "678"} <= set(chart_texts(exports / "ntt.c-ladder.svg"))
    assert "ntt.c on a computational SRAM" in page.texts
    command = "csram run ntt.c --hw mac16 --line-bits 128 --banks 4"
    assert read_csv(exports / "commands.csv") == [{"command": command}]


@pytest.mark.quick
def test_runs_that_differ_in_any_input_stay_apart_and_a_repeat_replaces(tmp_path):
    others = [run({"a": 2}, flags="-O3"), run({"a": 3}, loads={"x": "x.npy"})]
    _, exports = make_report(tmp_path, [run({"a": 9, "gone": 9}), *others, run({"a": 1})])
    rows = read_csv(exports / "ntt.c-cycles.csv")
    assert [(row["inputs"], row["cycles"]) for row in rows] == [
        ("", "1"),
        ("'-O3", "2"),
        ("x=x.npy", "3"),
    ]


@pytest.mark.quick
def test_a_run_that_failed_is_listed_and_never_plotted(tmp_path):
    _, exports = make_report(tmp_path, [run({"a": 1}, exit_code=7)])
    assert read_csv(exports / "failures.csv")[0]["error"] == "the program ended with exit code 7"
    assert not list(exports.glob("*.svg"))


@pytest.mark.parametrize(("codes", "failures"), [((1, 0), 0), ((0, 1), 1), ((1, 2), 1)])
@pytest.mark.quick
def test_the_last_run_of_a_point_counts_whether_or_not_it_failed(codes, failures):
    other = run({"a": 1}, flags="-DN=2")
    runs = [run({"a": 1}, flags="-DN=1 -O3", exit_code=code) for code in codes]
    results = Results(map(parse_result, [other, *runs]))
    assert (len(results.points), len(results.failures)) == (2 - failures, failures)


def test_hardware_of_one_name_has_its_own_line_and_its_own_command(tmp_path):
    def varied(**settings):
        runs = [run({"a": 5}, bits) for bits in (64, 128)]
        return [each | {"config": each["config"] | settings} for each in runs]

    extended = {"name": "mac16+ntt", "extensions": [*STORED["config"]["extensions"], "/my/ntt"]}
    _, exports = make_report(tmp_path, [*varied(), *varied(corev=True), *varied(**extended)])
    lines = {"mac16, corev = false", "mac16, corev = true", "mac16+ntt"}
    assert lines <= set(chart_texts(exports / "ntt.c-a-cycles-by-line-bits.svg"))
    commands = [row["command"] for row in read_csv(exports / "commands.csv")[::2]]
    hardware = ("mac16", "mac16.toml", "mac16 --ext /my/ntt")
    assert commands == [f"csram run ntt.c --hw {hw} --line-bits 64 --banks 4" for hw in hardware]


@pytest.mark.parametrize(("stages", "hw"), [(1, "mac16 --ext aes"), (5, "mac16+aes.toml")])
def test_a_command_names_a_file_where_an_added_extension_has_other_options(stages, hw):
    config = load_config("mac16", ext=["aes"]).to_json()
    config["options"] |= {"aes_stages": stages}
    assert f" --hw {hw} --line-bits" in command_of(run({"a": 1}, config=config))


def test_the_command_of_a_check_with_no_benchmark_names_its_hardware():
    config = load_config("full", ext=["trivium"]).to_json()
    assert command_of({"schema": 1, "extension": "trivium", "config": config}) == (
        "csram ext check trivium --hw full --line-bits 128 --banks 4 --stop-after lint"
    )


def command_of(document):
    ((command,),) = provenance_tables(Results([parse_result(document)]))["commands"].rows
    return command


def test_flags_that_cannot_be_read_are_refused(tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps(run({"a": 1}, flags="'-DN")))
    assert "No closing quotation" in refusal("report", tmp_path / "bad.json")


def test_regions_with_awkward_names_each_keep_their_own_files(tmp_path):
    names = ["a b", "a_b", "A B", "../x", '"><script>', "hardware", "", "x" * 300]
    page, exports = make_report(tmp_path, [run(dict.fromkeys(names, 5), n) for n in (64, 128)])
    assert len(list(exports.glob("*-cycles-by-line-bits*.svg"))) == len(names)
    assert "script" not in page.tags and '"><script>' in page.texts
    assert [row["region"] for row in read_csv(exports / "ntt.c-cycles.csv")] == names * 2


def test_of_many_regions_the_longest_have_charts_and_all_have_rows(tmp_path):
    regions = {f"r{n}": n + 1 for n in range(MOST_REGIONS + 1)}
    page, exports = make_report(tmp_path, [run(regions, n) for n in (64, 128)])
    assert len(list(exports.glob("*.svg"))) == MOST_REGIONS and not list(exports.glob("*-r0-*"))
    assert len(read_csv(exports / "ntt.c-cycles.csv")) == 2 * len(regions)
    assert any(f"the {MOST_REGIONS} longest regions" in text for text in page.texts)
