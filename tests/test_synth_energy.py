"""The energy of a program's run, with the toy technology's macros."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from csram.build.firmware import Source, build_firmware
from csram.cli.comparison_tables import comparison
from csram.cli.output import console
from csram.config import load_config
from csram.sim.job import Job
from csram.support.errors import InputError
from csram.synth import energy
from csram.synth.cost import Flow, load_technology
from csram.synth.design import Design
from csram.synth.energy import Pricing
from csram.synth.soc import Soc
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import find_variant
from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.kat import record_coins
from csram.workloads.kem.runs import check_result, make_job
from tests.command import csram, refusal
from tests.technology import real_cells_and_toy_macros

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="module")
def job():
    config = load_config("mac16")
    return Job(build_firmware(config, [Source(DATA / "energy.c", ("-O2",))]), config)


@pytest.fixture(scope="module")
def tech(tmp_path_factory):
    return real_cells_and_toy_macros(tmp_path_factory.mktemp("tech"))


@pytest.fixture(scope="module")
def flow(tech):
    return Flow(load_technology(tech))


def test_regions_and_phases_add_up(job, flow):
    result, cost = Pricing(flow).simulate(job)
    assert result.exit_code == 0
    assert cost.whole.cycles == result.cycles
    assert {n: e.cycles for n, e in cost.regions.items()} == {
        n: r.cycles for n, r in result.regions.items()
    }
    both, cpu, vector = (cost.regions[name] for name in ("both", "cpu", "vector"))
    assert sum(both.phases_uj.values()) == pytest.approx(both.total_uj)
    assert cpu.total_uj + vector.total_uj < both.total_uj < cost.whole.total_uj
    assert cpu.total_uj + vector.total_uj == pytest.approx(both.total_uj, rel=0.01)
    assert both.time_us == pytest.approx(both.cycles * cost.clock_ns / 1000)


def test_macro_accesses_are_counted(job, flow):
    _, cost = Pricing(flow, clock_ns=1e-6).simulate(job)  # too fast to leak
    cpu, vector = (cost.regions[name].components_uj for name in ("cpu", "vector"))
    assert cpu["array"] == pytest.approx(0, abs=1e-6)
    # 1000 additions of zeros, each two reads at 40 pJ and a write at 60, of two macros. For the
    # write, 64 mask pins on each of the bank's 8 macros rise and fall, at 0.02 pJ an edge.
    assert vector["array"] == pytest.approx(1000e-6 * (2 * 140 + 64 * 8 * 2 * 0.02), rel=0.015)
    # At most one fetch a cycle, at 10 pJ, and a little for the address pins.
    assert 5 < cpu["ram"] * 1e6 / cost.regions["cpu"].cycles < 11
    # The technology names its macro of 1 KiB for the RAM.
    assert (cost.ram_macros, cost.area_um2["ram"]) == (448, 448 * 1000)
    assert 0 < cpu["bus"] < cpu["core"]


def test_a_fetch_from_the_line_that_a_macro_holds_costs_no_read(job, flow, tmp_path, monkeypatch):
    # Timing the SoC again for another RAM is slow, and no figure here depends on it.
    monkeypatch.setattr(Soc, "critical_path", Soc(Design(job.config, flow)).critical_path)
    source = tmp_path / "nops.c"
    source.write_text(
        '#include "csram.h"\nint main(void) { csram_region_begin("nops");'
        '__asm__ volatile(".rept 4000; .word 0x13; .endr"); csram_region_end(); }'
    )
    nops = replace(job, program=build_firmware(job.config, [Source(source)]))

    def ram_pj(flow):
        cost = Pricing(flow, clock_ns=1e-6).simulate(nops)[1]
        return cost.ram_macro, cost.regions["nops"].components_uj["ram"] * 1e6

    technology = flow.technology
    unnamed = technology.model_copy(
        update={"macros": technology.macros.model_copy(update={"ram": None})}
    )
    # A read of 32 bits takes 10 pJ. With no macro named, the array's gives 64 bits for 40 pJ.
    assert ram_pj(flow) == ("SRAM_256X32", pytest.approx(4000 * 10, rel=0.01))
    assert ram_pj(Flow(unnamed)) == ("SRAM_1024X64", pytest.approx(2000 * 40, rel=0.01))


def test_a_program_that_outgrows_the_ram_pays_for_more_macros(job, flow, tmp_path):
    source = tmp_path / "large.c"
    source.write_text("volatile char large[500 << 10]; int main(void) { return large[0]; }")
    large = replace(job, program=build_firmware(job.config, [Source(source)]))
    usual, grown = (Pricing(flow).simulate(each)[1] for each in (job, large))
    assert (usual.ram_grown, grown.ram_grown) == (False, True)
    assert grown.ram_macros == 64 + 501
    assert grown.clock_ns == usual.clock_ns


def test_only_leakage_grows_with_the_clock_period(job, flow):
    fast, slow = (Pricing(flow, clock_ns=ns).simulate(job)[1].whole for ns in (100, 200))
    leaked_uj = slow.components_uj["array"] - fast.components_uj["array"]
    assert leaked_uj == pytest.approx(32 * 0.1 * 100 * fast.cycles * 1e-6)


def test_the_estimate_settles_on_the_energy_of_every_cycle(job, flow):
    exact = Pricing(flow, windows_per_phase=1 << 14).simulate(job)[1].regions["cpu"]
    sampled = Pricing(flow).simulate(job)[1].regions["cpu"]
    assert exact.error_uj == 0
    assert list(sampled.settling_uj) == [64, 128, 256, 512, 1024]
    assert sampled.settling_uj[1024] == pytest.approx(sampled.total_uj)
    assert 0 < sampled.error_uj < 0.02 * sampled.total_uj
    assert abs(sampled.total_uj - exact.total_uj) < 4 * sampled.error_uj


def test_a_repeat_simulates_nothing(job, flow, monkeypatch):
    first = Pricing(flow).simulate(job)[1]
    monkeypatch.setattr(energy, "simulate", lambda *_: pytest.fail("it simulated again"))
    monkeypatch.setattr(energy, "logic_meter", lambda *_: pytest.fail("it priced again"))
    assert Pricing(flow).simulate(job)[1] == first


def test_run_prints_each_regions_energy(tech):
    arguments = ["run", str(DATA / "energy.c"), "--hw", "mac16", "--energy", "--tech", tech]
    report = csram(*arguments, "--json").json["energy"]
    assert report["tech"] == "toy"
    assert report["clock_ns"] > 30  # the array's read time
    assert report["clock_ns"] == report["soc_clock_ns"]
    assert "SRAM_1024X64 in u_csram" in report["soc_path"]["start"]
    total = report["regions"]["vector"]["total_uj"]
    assert re.search(rf"vector .* {total:#.4g} ", csram(*arguments).out)


def test_a_comparison_shows_an_operations_time_area_and_energy(job, flow):
    variant = find_variant("FrodoKEM-640-SHAKE").shrunk(16)
    target = Target(variant, find_implementation("opt"), job.config)
    keygen = make_cases(FRODO, variant, record_coins(variant))[0]

    def priced(name, clock_ns):
        own = replace(target, implementation=find_implementation(name))
        call = make_job(own, keygen)
        result, cost = Pricing(flow, clock_ns).simulate(call)
        return check_result(own, keygen, call, result).record("verilator", cost)

    run, slower = priced("opt", 40), priced("ref", 80)
    report, reference = (each.to_json()["ops"]["keygen"] for each in (run, slower))
    figures = report["energy"]
    assert figures["time_us"] == pytest.approx(report["cycles"] * 0.04)
    area_mm2 = sum(figures["area_um2"].values()) / 1e6
    assert figures["area_time_mm2_ms"] == pytest.approx(area_mm2 * figures["time_us"] / 1e3)
    assert {"gen_a", "matmul", "hash"} <= set(figures["phases_uj"])
    assert reference["energy"]["area_um2"] == figures["area_um2"]
    with (out := console()).capture() as captured:
        out.print(comparison([slower.point(), run.point()]))
    assert f" {figures['total_uj']:#.4g} " in captured.get().partition("Energy in toy")[2]
    in_time = captured.get().partition("Speed-ups in time")[2].partition("Times less")[0]
    assert re.search(rf"opt +{2 * reference['cycles'] / report['cycles']:.2f}x +1.00x", in_time)


@pytest.mark.quick
def test_technology_flags_without_energy_are_refused():
    assert "need --energy" in refusal("compare", "--tech", "osu018")


def test_energy_needs_the_rtl(job, flow):
    with pytest.raises(InputError, match="needs --sim verilator"):
        Pricing(flow).simulate(replace(job, sim="spike"))
