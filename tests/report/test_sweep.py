"""`csram sweep` on this machine's cores."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from csram.cli.main import cli
from csram.config import load_config
from csram.errors import InputError, RunError
from csram.frodo.cases import Operation
from csram.frodo.implementations import find_implementation
from csram.frodo.variants import DEFAULT_VARIANT, VARIANTS
from csram.sweep.grid import Grid
from csram.sweep.work import Process, Simulation, Synthesis, fingerprint
from csram.synth.cost import Flow, load_technology, price, price_soc
from tests.report.support import csram, read_csv

NMC_FULL, OPT = find_implementation("nmc-full"), find_implementation("opt")


def test_a_grid_is_the_product_of_its_axes_with_each_point_and_synthesis_once():
    axes = {"line_bits": [64, 128, 64], "banks": [2, 4], "synthesis": Process("osu018")}
    work = Grid(VARIANTS[:2], [NMC_FULL, OPT, OPT], **axes).work()
    simulations = [each for each in work if isinstance(each, Simulation)]
    assert len({each.label for each in simulations}) == len(simulations) == 2 * 2 * 2 * 2 * 3
    hardware = {(each.implementation.name, each.config.name) for each in simulations}
    assert hardware == {("nmc-full", "full"), ("opt", "plain")}
    assert sum(isinstance(each, Synthesis) for each in work) == 2 * 2 * 2


@pytest.mark.slow
def test_a_failing_point_is_recorded_and_the_rest_match_csram_kem(tmp_path, kem_document):
    with pytest.raises(RunError, match="1 of 2 measurements failed"):
        csram("sweep", "--hw", "base", "--hw", "full", "--op", "keygen", "--out", tmp_path)
    document = json.loads((tmp_path / "sweep.json").read_text())
    assert document["runs"] == [kem_document]
    measured, failed = read_csv(tmp_path / "sweep.csv")
    assert int(measured["cycles"]) == kem_document["ops"]["keygen"]["cycles"]
    assert (measured["hw"], measured["line_bits"], measured["error"]) == ("full", "128", "")
    assert (failed["hw"], failed["op"], failed["cycles"]) == ("base", "keygen", "")
    assert "needs the extension sequencer" in failed["error"] == document["failures"][0]["error"]


@pytest.mark.slow
@pytest.mark.usefixtures("no_results_yet")
def test_an_interrupted_sweep_writes_what_it_has_and_resumes(tmp_path):
    arguments = ["sweep", "--jobs", "1", "--out", str(tmp_path)]
    command = [sys.executable, "-m", "csram", *arguments]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background jobs start with this signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as sweep:
        assert sweep.stderr.readline().rstrip().endswith("keygen on full, 128 bits x 4: done")
        os.killpg(sweep.pid, signal.SIGINT)
        assert "Traceback" not in sweep.stderr.read()
    assert sweep.returncode == 1
    assert [row["op"] for row in read_csv(tmp_path / "sweep.csv")] == ["keygen"]

    lines = csram(*arguments).stderr.splitlines()
    statuses = [line.rpartition(": ")[2] for line in lines[:3]]
    assert statuses == ["kept from an earlier run", "done", "done"]
    assert [row["op"] for row in read_csv(tmp_path / "sweep.csv")] == list(Operation)


@pytest.mark.slow
def test_a_result_is_kept_by_what_the_firmware_and_the_hardware_are(tmp_path):
    source = tmp_path / "extra.c"
    core = NMC_FULL.products
    extended = replace(NMC_FULL, products=replace(core, files=(*core.files, str(source))))
    work = Simulation(DEFAULT_VARIANT, extended, load_config("full"), Operation.KEYGEN)

    def key(code, **changes):
        source.write_text(f"__attribute__((used, retain)) const int kept = {code};\n")
        return fingerprint(replace(work, **changes))

    first = key("1")
    assert key("1 /* a comment */") == first
    assert key("2") != first
    assert key("1", config=replace(work.config, isolate_operands=False)) != first


@pytest.mark.slow
def test_synthesis_gives_the_figures_of_csram_synth_even_where_no_run_succeeds(tmp_path):
    arguments = ("--hw", "base", "--line-bits", "64", "--synth", "--tech", "osu018")
    with pytest.raises(RunError, match="3 of 4"):
        csram("sweep", *arguments, "--out", tmp_path)
    (survey,) = json.loads((tmp_path / "sweep.json").read_text())["syntheses"]
    config, flow = load_config("base", line_bits=64), Flow(load_technology("osu018"))
    cost, soc, design = price(config, flow), price_soc(config, flow), survey["designs"]["base"]
    areas = {"alu": cost.alu_um2, "wrapper": cost.wrapper_um2, "array": None, "core": soc.core_um2}
    assert design["area_um2"] == pytest.approx(areas)
    assert design["critical_path_ns"] == cost.critical_path.delay_ns
    assert design["soc_clock_ns"] == soc.clock_ns


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--line-bits", "64,100"], "line_bits must be a power of two"),
        (["--impl", "fast"], "unknown implementation"),
        (["--hw", "huge"], "unknown hardware"),
        (["--tech", "osu018"], "need --synth or --energy"),
        (["--synth", "--clock-ns", "5"], "needs --energy"),
        (["--energy", "--sim", "spike"], "needs --sim verilator"),
        (["--out", __file__], "cannot write to the folder"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        csram("sweep", "--out", tmp_path / "out", *arguments)
    assert not (tmp_path / "out").exists()


def test_a_list_of_numbers_holds_only_numbers():
    result = CliRunner().invoke(cli, ["sweep", "--banks", "2,four"])
    assert result.exit_code == 2
    assert "'--banks': 'four' is not a valid integer" in result.output
