"""`csram report`: the page and its exports."""

import base64
import copy
import json

import pytest

from csram.records.point import labels
from csram.records.reading import parse_result
from csram.records.results import Results
from csram.report.provenance import provenance_tables
from csram.report.thesis import thesis_tables
from csram.report.views import operations_of
from csram.support.table import Number, Table
from csram.workloads.frodo.other_designs import HOWE_DESIGNS, designs_for
from csram.workloads.kem.cases import Operation
from tests.command import read_csv, refusal
from tests.report.support import chart_texts, design, make_report, survey

AWKWARD = '=1+2 <img src=x> & $a_b$ \\x{%} "é"'
PREFIX = "frodokem-640-shake"


@pytest.fixture(scope="module")
def priced_report(tmp_path_factory, kem_json):
    """A real run, under its own name and under an awkward one, with made-up costs."""
    run = json.loads(kem_json)
    priced = design(run["config"], 5e5, 5.0, 9.0)
    run["ops"]["keygen"]["energy"] = {
        **{"tech": "toy", "clock_ns": 10.0, "area_um2": priced["area_um2"], "time_us": 4500.0},
        **{"total_uj": 70.0, "components_uj": {"core": 70.0}, "area_time_mm2_ms": 20.0},
    }
    documents = [{"schema": 1, "runs": [run, run | {"impl": AWKWARD}]}, survey({"full": priced})]
    return make_report(tmp_path_factory.mktemp("report"), documents, "--title", AWKWARD)


def test_the_page_is_self_contained_and_embeds_every_export(priced_report):
    page, exports = priced_report
    assert not page.tags & {"script", "link", "iframe"}
    assert all(link.startswith(("data:", "#")) for link in page.links)
    embedded = {base64.b64decode(link.partition(",")[2]) for link in page.links if "," in link}
    assert embedded == {file.read_bytes() for file in exports.iterdir()}
    charts = {file.stem.removeprefix(f"{PREFIX}-keygen-") for file in exports.glob("*.svg")}
    assert charts == {"ladder", "energy-toy", "timeline"} | {
        f"{cost}area-toy" for cost in ("", "time-by-", "energy-by-")
    }


def test_the_report_gives_the_runs_figures_and_what_it_takes_to_repeat_them(
    priced_report, kem_document
):
    page, exports = priced_report
    keygen = kem_document["ops"]["keygen"]
    phases = read_csv(exports / f"{PREFIX}-keygen-phases.csv")[0]
    assert int(phases["matmul"]) == keygen["phases"]["matmul"]["cycles"]
    assert float(read_csv(exports / f"{PREFIX}-cycles.csv")[0]["C-SRAM mm²"]) == 4.5
    ladder = chart_texts(exports / f"{PREFIX}-keygen-ladder.svg")
    assert {f"{keygen['cycles']:,}", "Published by others", "132,221"} <= set(ladder)
    alu_share = f"{keygen['activity']['alu_busy'] / keygen['cycles']:.0%}"
    assert {"ALU", alu_share} <= set(chart_texts(exports / f"{PREFIX}-keygen-timeline.svg"))
    tools = kem_document["tools"]
    assert {tools["verilator"], tools["gcc"], tools["source_flags"]["kem.c"]} <= set(page.texts)


def test_a_name_stays_text_in_the_page_the_charts_and_the_exports(priced_report):
    page, exports = priced_report
    assert AWKWARD in page.texts
    assert "x" not in page.links
    assert AWKWARD in chart_texts(exports / f"{PREFIX}-keygen-ladder.svg")
    assert read_csv(exports / f"{PREFIX}-cycles.csv")[1]["implementation"] == f"'{AWKWARD}"
    escaped = r'=1+2 \textless{}img src=x\textgreater{} \& \$a\_b\$ \textbackslash{}x\{\%\} "é"'
    assert escaped in (exports / f"{PREFIX}-cycles.tex").read_text(encoding="utf-8")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", " =", "\r@"])
@pytest.mark.quick
def test_csv_marks_text_that_looks_like_a_formula_and_leaves_numbers_alone(start):
    row = Table(["name", "change"], [[f"{start}A1", Number(-1.25)]]).csv().split("\r\n")[1]
    assert row.lstrip('"').startswith("'")
    assert row.endswith(",-1.25")


@pytest.mark.quick
def test_a_latex_row_cannot_start_with_an_argument_of_the_row_before():
    assert "    {[}1cm{]} a \\\\\n    {*}b \\\\" in Table(["x"], [["[1cm]\na"], ["*b"]]).latex()


def test_the_timeline_adds_up_to_the_operations_counts(kem_document):
    keygen = kem_document["ops"]["keygen"]
    step, busy = keygen["timeline"]["bin_cycles"], keygen["timeline"]["busy_cycles"]
    cpu = busy.pop("cpu")
    assert 128 <= len(cpu) == -(-keygen["cycles"] // step) <= 256
    assert sum(cpu) == pytest.approx(keygen["instructions"], abs=1)  # it starts a cycle later
    worked = {name: n for name, n in keygen["activity"].items() if n and name.endswith("_busy")}
    assert {f"{unit}_busy": sum(bins) for unit, bins in busy.items()} == worked
    assert max(busy["alu"]) <= step


def test_the_thesis_tables_set_measured_figures_beside_the_published(tmp_path, kem_document):
    def run(impl, cycles):
        document = copy.deepcopy(kem_document) | {"impl": impl}
        document["ops"]["keygen"]["phases"]["matmul"] = {"cycles": cycles, "instructions": 10}
        return document

    config = kem_document["config"]
    pair = {"base": design(config, 1e5, 5.0, 8.0), "mac16": design(config, 1.5e5, 5.5, 8.4)}
    documents = [run("ref", 1000), run("nmc", 200), survey(pair)]
    _, exports = make_report(tmp_path, documents, "--thesis")

    def changes(number, row):
        figures = read_csv(exports / f"thesis-{number}.csv")[row]
        return [round(float(figures[f"{kind} change"]), 2) for kind in ("published", "measured")]

    assert [changes(3.1, 0), changes(3.1, 1)] == [[0.27, 1.22], [44.59, 50]]
    assert [changes(3.2, 3), changes(3.3, 1)] == [[-0.94, 5], [3.37, 10]]
    assert [row["cycles"] for row in read_csv(exports / "thesis-4.1.csv")] == ["39383040", "1000"]
    saved = [round(float(row["cycles saved"])) for row in read_csv(exports / "thesis-4.2.csv")]
    assert saved == [76, 80]
    kinds = [row["figures"] for row in read_csv(exports / "thesis-4.3.csv")]
    assert kinds == ["published"] * 5 + ["measured"] * 2


@pytest.mark.quick
def test_a_thesis_table_with_no_results_names_the_command_that_gives_them():
    tables = thesis_tables(Results())
    assert len(tables) == 6
    assert all(table.note.startswith("Not measured: add the JSON") for table in tables.values())


@pytest.mark.quick
def test_published_designs_match_the_variant_and_their_sources():
    assert [HOWE_DESIGNS[-1].cycles_of(each) for each in Operation] == [204_800, 207_360, 209_920]
    assert [each.cycles[0] for each in designs_for("eFrodoKEM-976-SHAKE")] == [296_318]
    assert not any("SHAKE" in each.name for each in designs_for("FrodoKEM-640-AES"))


def test_operations_of_one_point_merge_and_other_points_get_labels_of_their_own(kem_document):
    config, keygen = kem_document["config"], kem_document["ops"]["keygen"]
    others = [
        {"ops": {"decaps": keygen}},
        {"config": config | {"line_bits": 256}},
        {"config": config | {"line_bits": 256, "corev": True}},
        {"protection": "masked"},
    ]
    runs = [kem_document | changes for changes in (*others, {})]
    results = Results(map(parse_result, runs))
    assert operations_of(results.points[:1]) == ["keygen", "decaps"]
    wide = "nmc-full, 256 bits"
    assert labels(results.points) == [
        "nmc-full, 128 bits, corev = false",
        f"{wide}, corev = false",
        f"{wide}, corev = true",
        "nmc-full (masked)",
    ]


def test_the_command_to_repeat_a_run_has_every_flag_that_made_it(kem_document):
    changes = {"variant": "Frodo-976-xoshiro (not FrodoKEM)", "protection": "resident-key"}
    table = provenance_tables(
        Results([parse_result(kem_document | changes | {"impl": "my own.c"})])
    )
    assert table["commands"].rows[0][0] == (
        "csram kem --variant FrodoKEM-976-SHAKE --gen-a xoshiro --impl 'my own.c' --op keygen"
        " --resident-key --hw full --line-bits 128 --banks 4"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "Expecting value"),
        (b"\xff\x80\x81\x82\x83", "is not the JSON"),
        (b"[1]", "none of the fields exit_code, ops"),
        (b'{"schema": 2, "runs": []}', "schema: Input should be 1"),
        (b'{"schema": 1, "runs": [{"sim": 3}]}', "runs.0.sim: Input should be a valid string"),
        (b'{"schema": 1, "tech": "t", "designs": {}}', "designs"),
    ],
)
@pytest.mark.quick
def test_a_file_that_holds_no_results_is_refused_by_name(tmp_path, content, message):
    (tmp_path / "bad.json").write_bytes(content)
    said = refusal("report", tmp_path / "bad.json", "--out", tmp_path / "page.html")
    assert "bad.json" in said and message in said
