"""Programs for the extensions of `lattice`: on each simulator, and beside users' extensions."""

from dataclasses import replace
from pathlib import Path

import pytest

from csram import api
from csram.build.hardware import lint
from csram.config import load_config
from csram.sim.run import simulate
from tests.ext.support import MONTGOMERY
from tests.hardware.checked_soc import checked_soc
from tests.hardware.support import SIEVE
from tests.run.support import c_program, job_for
from tests.tiers import long

VARIABLES = """CSRAM_BANK(0) uint8_t secret[384];
CSRAM_BANK(1) uint16_t kept[200], unpacked[200];
CSRAM_BANK(2) uint16_t sums[200];
CSRAM_BANK(3) uint8_t packed[301];"""
EVERY_INSTRUCTION = """
    for (int i = 0; i < 384; i++) secret[i] = SECRET * (i + 1) * (i + 7) >> 3;
    _cm_param(CSRAM_PARAM_MODULUS16, 7681);
    _cm_param(CSRAM_PARAM_SIFT_BOUND, 7681);
    _cm_sift16_mm(kept, sizeof kept, secret, sizeof secret, 13);
    _cm_unpacklow16_mm(unpacked, sizeof unpacked, secret + 8, 299, 12);
    csram_loop(0, 25, 1, 1, 1);
    csram_repeat(1), _cm_mulredc16_mmm(sums, kept, unpacked);
    csram_repeat(1), _cm_addmod16_mmm(sums, sums, kept);
    csram_repeat(1), _cm_submod16_mmm(sums, sums, unpacked);
    csram_repeat(1), _cm_macredc16_mmm(sums, sums, kept);
    _cm_packlow16_mm(packed, sizeof packed, sums, sizeof sums, 13);
    printf("%u", (unsigned)csram_status(CSRAM_STATUS_SIFT));"""


@pytest.mark.parametrize("sim", ["verilator", long("spike")])
def test_each_simulator_agrees_with_the_fast_one(tmp_path, sim):
    source = c_program(tmp_path, EVERY_INSTRUCTION, VARIABLES)
    job = job_for(source, "-DSECRET=37", hw="lattice", sim="fast", dumps=("packed",))
    observers = (checked_soc(job.config),) if sim == "verilator" else ()
    fast, other = simulate(job), simulate(replace(job, sim=sim, observers=observers))
    assert other.console == fast.console == "200"
    assert other.dumps == fast.dumps and len(set(fast.dumps["packed"])) > 100
    assert sim == "spike" or other.cycles == fast.cycles


def test_the_engines_keep_nothing_of_a_job_and_a_scrub_clears_the_multiplier(tmp_path):
    config = load_config("lattice")

    def leftovers(secret, ending):
        source = c_program(tmp_path, EVERY_INSTRUCTION + ending, VARIABLES)
        job = job_for(source, f"-DSECRET={secret}", hw=config, sim="verilator")
        return simulate(replace(job, observers=(checked_soc(config),))).observed["leftovers"]

    def blocks_that_keep_a_secret(ending):
        ours, theirs = leftovers(37, ending), leftovers(91, ending)
        blocks = (".u_modadd.", ".u_modmul.", ".u_lowpack.", ".u_sift.")
        rings = [n for n in ours if n.endswith(".ring_q") and any(b in n for b in blocks)]
        assert len(rings) == 4
        return [b for b in blocks if any(b in n and ours[n] != theirs[n] for n in ours)]

    assert blocks_that_keep_a_secret("_cm_sync();") == [".u_modmul."]
    assert blocks_that_keep_a_secret("csram_scrub();") == []


@pytest.mark.long
def test_the_tutorial_s_extension_can_be_added():
    run = api.run(MONTGOMERY / "benchmark.c", hw="lattice", ext=[MONTGOMERY], sim="fast")
    assert (run.exit_code, run.regions["pointwise"].csram_instructions) == (0, 96)


@pytest.mark.parametrize(
    ("name", "parameter"),
    [("sift", "sift_bound"), ("lowpack", "bound"), ("modmul", "modulus16"), ("sieve", "modulus16")],
)
def test_a_user_s_extension_may_have_their_names_on_other_hardware(tmp_path, name, parameter):
    def renamed(text):
        for old, new in ("sieve", name), ("bound", parameter):
            text = text.replace(old, new).replace(old.upper(), new.upper())
        return text.replace("OpSieve", f"Op{name.title()}")

    for file in Path(SIEVE).glob("*.*"):
        (tmp_path / renamed(file.name)).write_text(renamed(file.read_text()))
    mine, original = (load_config("base", ext=["sequencer", str(f)]) for f in (tmp_path, SIEVE))
    lint(mine, "csram")
    program = job_for(tmp_path / "sample.c", "-Werror", hw=mine).program
    assert program.segments == job_for(Path(SIEVE, "sample.c"), hw=original).program.segments
