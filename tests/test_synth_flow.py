"""`csram synth` through the real tools, on the designs that all tests share and on small ones."""

import json
import re
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from csram import __version__
from csram.config import load_config
from csram.support.cache import cache_root
from csram.support.errors import InputError, RunError
from csram.support.resources import SOURCE_ROOT
from csram.synth import blocks, timing, workloads
from csram.synth.cost import Flow, load_technology, price, price_unit
from csram.synth.design import WRAPPER, Design
from csram.synth.fpga import Resources, count_resources, estimate_csram
from csram.synth.meters import LogicMeter
from csram.synth.survey import Survey
from tests.command import csram, refusal
from tests.technology import REAL_TECH, TOY_TECH, real_cells_and_toy_macros


def synth(*arguments):
    return csram("synth", *arguments).out


@pytest.fixture(scope="module")
def toy_flow():
    return Flow(load_technology(TOY_TECH))


@pytest.fixture(scope="module")
def real_flow():
    return Flow(load_technology(REAL_TECH))


def test_the_16_bit_instructions_cost_area_and_little_power_unless_used(monkeypatch):
    arguments = ("--hw", "mac16", "--against", "base", "--tech", REAL_TECH, "--remaps", "0")
    report = json.loads(synth(*arguments, "--clock-ns", "20", "--json"))
    assert (report["tech"], report["clock_ns"], report["workload"]) == (REAL_TECH, 20, "add")
    assert '"/' not in json.dumps(report), "a path of this machine"
    before, after = report["designs"]["base"], report["designs"]["mac16"]
    no_array = REAL_TECH == "osu018"
    for design in (before, after):
        area, power = design["area_um2"], design["power_mw"]
        assert 0 < area["alu"] < area["wrapper"]
        assert (area["array"] is None) == no_array
        assert "Startpoint" in (cache_root() / design["critical_path"]["report"]).read_text()
        assert design["slack_ns"] == pytest.approx(20 - design["critical_path_ns"])
        assert power.pop("total") == pytest.approx(sum(power.values()))
        assert min(power.values()) > 0
    growth = after["area_um2"]["alu"] / before["area_um2"]["alu"] - 1
    assert growth > 0.2
    assert report["changes"]["alu_um2"]["percent"] == pytest.approx(100 * growth)
    assert report["changes"]["total_mw"]["percent"] < 10
    assert "mac" not in before["workloads"]
    totals = [after["workloads"][name]["wrapper_mw"]["total"] for name in ("idle", "add", "mac")]
    assert totals == sorted(totals)

    for module, runner in ((blocks, "run_yosys"), (timing, "run_tool"), (workloads, "run_tool")):
        monkeypatch.setattr(module, runner, lambda *_, **__: pytest.fail("a repeat ran a tool"))
    tables = synth(*arguments)
    assert f"{after['area_um2']['alu']:,.0f}" in tables
    assert re.search(rf"ALU area, um2 +5,699 +8,240 +\+44.59% +\+{100 * growth:.2f}%", tables)
    assert ("osu018 has no SRAM macro" in tables) == no_array
    beside_the_thesis = tables.partition("Beside the thesis")[2]
    assert ("mW" in beside_the_thesis) == ("C-SRAM area" in beside_the_thesis) != no_array
    assert ("--tech sg13g2 --download" in beside_the_thesis) == no_array
    assert f"SoC's critical path runs from {after['soc_path']['start']}" in " ".join(tables.split())
    assert (after["ram_macro"] is None, report["tools"]["csram"]) == (no_array, __version__)


@pytest.mark.quick
@pytest.mark.parametrize("line_bits", [64, 128])
def test_only_the_thesis_s_line_width_stands_beside_its_figures(line_bits):
    designs = {
        name: SimpleNamespace(cost=SimpleNamespace(config=load_config(name, line_bits)))
        for name in ("base", "mac16")
    }
    assert Survey.repeats_thesis.fget(SimpleNamespace(designs=designs)) == (line_bits == 128)


def test_macros_count_in_area_timing_and_power(tmp_path):
    cost = price(load_config("mac16"), Flow(load_technology(real_cells_and_toy_macros(tmp_path))))
    assert cost.array_um2 == 32 * 5000  # 256 KiB in macros of 8 KiB
    # The macro takes 30 ns to read, far more than any logic.
    assert 30 < cost.critical_path.delay_ns < 33
    assert "SRAM_1024X64" in cost.critical_path.start
    assert cost.workloads["idle"].array.internal_pj == pytest.approx(0)
    assert cost.workloads["idle"].array.leakage_mw == pytest.approx(32 * 0.1)
    # Each addition reads two lines and writes one, each of two macros. Half of the 64 data bits of
    # each of the bank's 8 macros toggle, at 0.1 pJ; address pins add a little.
    expected = 2 * (2 * 40 + 60) + 32 * 0.1 * 8
    assert cost.workloads["add"].array.internal_pj == pytest.approx(expected + 1, rel=0.015)


def test_clock_gates_save_most_of_an_idle_wrappers_energy(toy_flow):
    flows = (replace(toy_flow, gate_clocks=on) for on in (True, False))
    config = load_config("plain", line_bits=64, ext=["alu"])
    costs = (workloads.workload_costs(Design(config, flow)) for flow in flows)
    idle = [cost["idle"].wrapper.internal_pj for cost in costs]
    assert 0 < idle[0] < idle[1] / 4


def test_another_ordering_gives_another_netlist_of_about_the_same_area(real_flow):
    base = load_config("base")
    first, second = (price_unit(base, replace(real_flow, ordering=n), "mul8") for n in (0, 1))
    assert first.area_um2 != second.area_um2
    assert first.area_um2 == pytest.approx(second.area_um2, rel=0.1)
    assert 0.5 < first.critical_path.delay_ns < 30
    with pytest.raises(InputError, match="no unit of its own for 'mac16'"):
        price_unit(base, real_flow, "mac16")


def test_a_fault_planted_in_the_netlist_is_caught(real_flow, tmp_path):
    base = load_config("base")
    design = Design(base, real_flow)
    parts = workloads.sample_bench(design, workloads.transactions(base))
    linked = design.netlist(WRAPPER)
    LogicMeter(linked, "u_wrapper").dynamic_energy(parts["add"])

    netlist = json.loads((linked.folder / "netlist.json").read_text())
    module = netlist["modules"][WRAPPER]
    (result,) = (wire for name, wire in module["netnames"].items() if name.endswith("alu_result_q"))
    flop = next(
        c for c in module["cells"].values() if c["connections"].get("Q") == result["bits"][5:6]
    )
    flop["connections"]["D"] = ["0"]
    (tmp_path / "netlist.json").write_text(json.dumps(netlist))
    with pytest.raises(RunError, match=r"differs from the RTL at register .*alu_result_q\[5\]"):
        LogicMeter(replace(linked, folder=tmp_path), "u_wrapper").dynamic_energy(parts["add"])


def test_a_register_may_have_the_name_of_another_modules_genvar(toy_flow, tmp_path):
    folder = shutil.copytree(SOURCE_ROOT / "examples/montgomery", tmp_path / "montgomery")
    unit = folder / "csram_unit_montgomery.sv"
    unit.write_text(unit.read_text().replace("product_q", "b"))
    assert "genvar b " in (SOURCE_ROOT / "hw/csram/rtl/csram.sv").read_text()
    config = load_config("base", line_bits=64, ext=[str(folder)])
    parts = workloads.sample_bench(Design(config, toy_flow), workloads.transactions(config))
    assert any(path.endswith(".b") for path in parts["add"].layout)


def test_an_engine_has_a_share_of_the_area_and_a_price_of_its_own(toy_flow):
    extensions = ("queue", "bitpack")
    config = replace(load_config("plain", line_bits=64), extensions=extensions)
    design = Design(config, toy_flow)
    areas = design.areas_um2()
    assert sum(areas.values()) == pytest.approx(design.area_um2(design.csram_top))
    # The share includes the slot that holds the engine's command.
    alone = price_unit(config, toy_flow, "bitpack").area_um2
    assert alone < areas["bitpack engine"] < 2 * alone


def test_the_array_becomes_block_ram_on_an_fpga():
    used = estimate_csram(replace(load_config("plain", line_bits=64), size_bytes=32 << 10))
    assert (used.brams, used.dsps) == (8, 0)
    assert 0 < used.flip_flops < used.luts


@pytest.mark.quick
def test_fpga_cells_count_as_what_they_occupy():
    cells = {"LUT6": 5, "LUT2": 2, "RAM32M": 1, "FDRE": 3, "FDCE": 1, "RAMB18E1": 1, "RAMB36E1": 2}
    assert count_resources(cells | {"CARRY4": 9, "DSP48E1": 8}) == Resources(11, 4, 8, 2.5)


@pytest.mark.parametrize(
    "report",
    [
        "Error: run.tcl, 3 cannot read file\nStartpoint: a\nEndpoint: b\n 9.0 slack (MET)",
        "Warning: module RAM not found.  Creating black box for u.\n",
        "No paths found.\n",
    ],
)
@pytest.mark.quick
def test_an_opensta_failure_is_not_taken_for_a_result(report):
    with pytest.raises(RunError, match="OpenSTA failed"):
        timing.read_report(report)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--tech", "tsmc7"], "unknown technology tsmc7"),
        (["--hw", "base", "--against", "base"], "both base"),
        (["--against", "nothing"], "unknown hardware"),
        (["--tech", TOY_TECH, "--wire-load", "1k"], "no wire-load model 1k: it has none"),
    ],
)
@pytest.mark.quick
def test_bad_input_is_refused_before_any_synthesis(arguments, message):
    assert message in refusal("synth", *arguments)


@pytest.mark.parametrize("period", ["0", "-1", "nan", "inf"])
@pytest.mark.quick
def test_a_clock_period_must_be_positive(period):
    assert "positive number" in refusal("synth", "--clock-ns", period)
