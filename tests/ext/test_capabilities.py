"""Users' extensions of every sort, together on one C-SRAM: the model, the RTL and Spike follow."""

import json
from dataclasses import replace

import pytest

from csram.config import load_config
from csram.isa.encoding import disassemble, encode
from csram.studies.ext.scaffold import write_extension
from csram.verify.check import check_streams, small
from csram.verify.testbench import Access, Episode, Testbench
from tests.command import csram
from tests.ext.support import ASSORTED, MASKER
from tests.run.support import job_for


@pytest.fixture(scope="module")
def scaffold(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extensions") / "My Mean"
    write_extension(folder)
    return folder


@pytest.fixture(scope="module")
def config(scaffold):
    added = ["sequencer", *map(str, (scaffold, ASSORTED, MASKER))]
    return replace(load_config("base", ext=added), options=(("assorted_step", 5),))


@pytest.fixture(scope="module")
def testbench(config):
    return Testbench.build(small(config))


@pytest.fixture(scope="module")
def run_on_spike(config, tmp_path_factory):
    hardware = tmp_path_factory.mktemp("hardware") / "hardware.toml"
    hardware.write_text(config.to_toml())
    return lambda *flags: csram("run", "--sim=spike", "--json", "--hw", hardware, *flags).out


@pytest.mark.quick
def test_a_new_instruction_disassembles(config):
    word = encode(config.isa, "add_small16_mr", dest=7, immediate=42)
    assert disassemble(config.isa, word) == "add_small16_mr line 7, 0x2a"


@pytest.mark.quick
def test_config_prints_the_added_folder_and_reads_it_back(scaffold, tmp_path):
    (tmp_path / "saved.toml").write_text(csram("config", "plain", "--ext", scaffold).out)
    loaded = load_config(str(tmp_path / "saved.toml"), ext=[f"{scaffold}/"])
    assert loaded.name == "plain+my_mean"
    assert [extension.name for extension in loaded.isa.extensions] == ["control", "alu", "my_mean"]


def test_every_format_mode_and_latency_matches_the_model(testbench):
    tally = check_streams(testbench, 15_000, focus=["my_mean", "assorted", "masker"])
    assert tally.missed(testbench.config) == []


@pytest.mark.parametrize(
    ("mnemonic", "immediate", "latency"),
    [("mirror8_rr", 0, 1), ("blend_rrr", 0, 3), ("ramp32_r", 0, 5), ("add_small16_rr", 1, 8)],
)
def test_an_instruction_takes_its_declared_latency(testbench, mnemonic, immediate, latency):
    access = Access.of(encode(testbench.config.isa, mnemonic, immediate=immediate))

    def cycles(count):
        episode = Episode(bytes(testbench.config.size_bytes), [access] * count)
        return testbench.play([episode]).timings[0][-1]

    assert cycles(30) - cycles(20) == 10 * latency


def test_the_scaffolds_benchmark_builds_both_ways_and_passes_without_it(scaffold, config):
    benchmark = scaffold / "benchmark.c"
    without = csram("run", benchmark, "--hw=mac16", "--sim=fast", "--json").json
    assert without["csram_instructions"] == 4 * 64
    with_it = job_for(benchmark, "-Werror", hw=config).program
    assert with_it.code_bytes < job_for(benchmark, "-Werror").program.code_bytes


@pytest.mark.long
def test_the_scaffolds_benchmark_passes_with_it(scaffold, run_on_spike):
    assert json.loads(run_on_spike(scaffold / "benchmark.c"))["csram_instructions"] == 64


@pytest.mark.long
def test_macros_and_loops_reach_new_instructions_on_spike(run_on_spike):
    console = json.loads(run_on_spike(ASSORTED / "loops.c"))["console"]
    assert console == "115 110 105 100\n83 f0 f0 f0 00\n"
