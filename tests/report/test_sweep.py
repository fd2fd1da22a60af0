"""`csram sweep` on this machine's cores."""

import json
import os
import signal
import subprocess
from dataclasses import replace

import pytest

from csram.config import load_config
from csram.studies.process import Process
from csram.studies.sweep.grid import Grid
from csram.studies.sweep.work import AreaAndDelay, Simulation, fingerprint
from csram.synth.cost import Flow, load_technology, price, price_soc
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.kem.cases import Operation
from csram.workloads.registry import DEFAULT_VARIANT, find_variant
from tests.command import CSRAM, csram, read_csv, refusal
from tests.technology import REAL_TECH

NMC_FULL = find_implementation("nmc-full")


@pytest.mark.quick
def test_a_grid_is_the_product_of_its_axes_with_each_point_and_synthesis_once():
    axes = {"line_bits": [64, 128, 64], "banks": [2, 4], "synthesis": Process("osu018")}
    variants = [find_variant(f"FrodoKEM-640-{name}", {}) for name in ("SHAKE", "AES", "aes")]
    work = Grid(variants, ["nmc-full", "opt", "OPT"], **axes).work()
    simulations = [each for each in work if isinstance(each, Simulation)]
    assert len({each.label for each in simulations}) == len(simulations) == 2 * 2 * 2 * 2 * 3
    hardware = {(each.setup.implementation.name, each.setup.config.name) for each in simulations}
    assert hardware == {("nmc-full", "full"), ("opt", "plain")}
    assert sum(isinstance(each, AreaAndDelay) for each in work) == 2 * 2 * 2


def test_a_failing_point_is_recorded_and_the_rest_match_csram_kem(tmp_path, kem_document):
    flags = ("--hw", "base", "--hw", "full", "--op", "keygen", "--out", tmp_path)
    assert "1 of 2 measurements failed" in csram("sweep", *flags, status=1).err
    document = json.loads((tmp_path / "sweep.json").read_text())
    assert document["runs"] == [kem_document]
    measured, failed = read_csv(tmp_path / "sweep.csv")
    assert int(measured["cycles"]) == kem_document["ops"]["keygen"]["cycles"]
    assert (measured["hw"], measured["line_bits"], measured["error"]) == ("full", "128", "")
    assert (failed["hw"], failed["op"], failed["cycles"]) == ("base", "keygen", "")
    assert (
        "needs the extensions sequencer, lanes"
        in failed["error"]
        == document["failures"][0]["error"]
    )


@pytest.mark.usefixtures("no_results_yet")
def test_an_interrupted_sweep_writes_what_it_has_and_resumes(tmp_path):
    arguments = ["sweep", "--jobs", "1", "--out", str(tmp_path)]
    with subprocess.Popen(
        [*CSRAM, *arguments],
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

    lines = csram(*arguments).err.splitlines()
    statuses = [line.rpartition(": ")[2] for line in lines[:3]]
    assert statuses == ["kept from an earlier run", "done", "done"]
    assert [row["op"] for row in read_csv(tmp_path / "sweep.csv")] == list(Operation)


def test_a_result_is_kept_by_what_the_firmware_and_the_hardware_are(tmp_path):
    source = tmp_path / "extra.c"
    core = NMC_FULL.products
    extended = replace(NMC_FULL, products=replace(core, files=(*core.files, str(source))))
    work, *_ = Grid([find_variant(DEFAULT_VARIANT, {})]).work()
    setup = replace(work.setup, implementation=extended)

    def key(code, **changes):
        source.write_text(f"__attribute__((used, retain)) const int kept = {code};\n")
        return fingerprint(replace(work, setup=replace(setup, **changes)).prepared())

    first = key("1")
    assert key("1 /* a comment */") == first
    assert key("2") != first
    assert key("1", config=replace(setup.config, isolate_operands=False)) != first


def test_synthesis_gives_the_figures_of_csram_synth_even_where_no_run_succeeds(tmp_path):
    arguments = ("--hw", "base", "--synth", "--tech", REAL_TECH)
    assert "3 of 4" in csram("sweep", *arguments, "--out", tmp_path, status=1).err
    (survey,) = json.loads((tmp_path / "sweep.json").read_text())["syntheses"]
    config, flow = load_config("base"), Flow(load_technology(REAL_TECH))
    cost, soc, design = price(config, flow), price_soc(config, flow), survey["designs"]["base"]
    areas = {"alu": cost.alu_um2, "wrapper": cost.wrapper_um2, "array": cost.array_um2}
    areas["core"] = soc.core_um2
    assert design["area_um2"] == pytest.approx(areas)
    assert design["critical_path_ns"] == cost.critical_path.delay_ns
    assert design["soc_clock_ns"] == soc.clock_ns


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--line-bits", "64,100"], "line_bits must be a power of two"),
        (["--banks", "2,four"], "'--banks': 'four' is not a valid integer"),
        (["--op", "sign"], "FrodoKEM has no operation 'sign'"),
        (["--variant", "Saber"], "unknown variant 'Saber'"),
        (["--define", "N=1"], "need a PROGRAM"),
        (["--impl", "fast"], "unknown implementation"),
        (["--hw", "huge"], "unknown hardware"),
        (["--tech", "osu018"], "need --synth or --energy"),
        (["--synth", "--clock-ns", "5"], "needs --energy"),
        (["--energy", "--sim", "spike"], "needs --sim verilator"),
        (["--out", __file__], "cannot write to the folder"),
    ],
)
@pytest.mark.quick
def test_bad_input_is_refused_before_anything_runs(tmp_path, arguments, message):
    assert message in refusal("sweep", "--out", tmp_path / "out", *arguments)
    assert not (tmp_path / "out").exists()
