"""The cycles that the documentation promises for whole operations with the hash engines."""

from dataclasses import replace

import pytest

from csram import api
from csram.config import load_config
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.variants import DEFAULT_VARIANT, VARIANTS, find_variant
from tests.frodo.support import assert_first_record
from tests.kem.support import each
from tests.tiers import long

# Keygen, encaps and decaps of the fastest dedicated design found, sec-int/lightsec_25_frodokem.
FPGA_RECORD = {
    640: (132_221, 135_152, 137_846),
    976: (296_318, 301_562, 305_444),
    1344: (536_007, 544_191, 546_776),
}
MOST_ON_WIDE = {640: 100_000, 976: 210_000, 1344: 370_000}
MOST_ON_TILE = {
    640: (83_000, 94_000, 99_000),
    976: (173_000, 211_000, 218_000),
    1344: (306_000, 406_000, 416_000),
}
SALTED_SHAKE = [one for one in VARIANTS if one.salted and one.generator == "SHAKE"]


def known_answer_cycles(variant, hw, implementation="nmc-full", sim="fast"):
    config = load_config(hw) if isinstance(hw, str) else hw
    target = Target(variant, find_implementation(implementation), config)
    return [run.region.cycles for run in assert_first_record(target, sim)]


def most_on_full(variant):
    if variant.n == 640:
        return 490_000 if variant.generator == "SHAKE" else 660_000
    return variant.n**2 * (1.2 if variant.generator == "SHAKE" else 660_000 / 640**2)


@pytest.mark.parametrize(
    "variant",
    [one if one.salted and one.n < 1344 else long(one) for one in VARIANTS],
    ids=lambda one: one.name,
)
def test_full_gives_the_known_answer_close_to_the_multipliers_floor(variant):
    for cycles in known_answer_cycles(variant, "full"):
        assert variant.n**2 < cycles <= most_on_full(variant)


@each("variant", SALTED_SHAKE)
@pytest.mark.parametrize(
    ("hw", "sim"), [("tile", "fast"), long("tile", "verilator"), long("wide", "verilator")]
)
def test_the_known_answer_takes_fewer_cycles_than_the_fpga_record(hw, sim, variant):
    measured = known_answer_cycles(variant, hw, sim=sim)
    limits = MOST_ON_TILE[variant.n] if hw == "tile" else [MOST_ON_WIDE[variant.n]] * 3
    for cycles, most, record in zip(measured, limits, FPGA_RECORD[variant.n], strict=True):
        assert cycles <= most < record


@pytest.mark.long
def test_five_aes_stages_bring_the_aes_variant_close_to_shake():
    tile = load_config("tile")
    config = replace(tile, options=(*tile.options, ("aes_stages", 5)))
    variant = find_variant("FrodoKEM-640-AES")
    assert max(known_answer_cycles(variant, config, sim="verilator")) <= 140_000


@pytest.mark.long
def test_tile_stays_within_its_area_and_energy_in_the_foundrys_library():
    design = api.synth(hw="tile", tech="sg13g2", remaps=0).designs["tile"]
    assert design.area_ge["wrapper"] <= 230_000
    (run,) = api.compare(impl="nmc-full", hw="tile", energy=True, tech="sg13g2").runs
    assert max(operation.energy.total_uj for operation in run.ops.values()) <= 120


@pytest.mark.parametrize(
    ("implementation", "hw", "most"),
    [
        ("simd-hash", "corev-hash", (3_150_000, 3_750_000, 3_800_000)),
        # The products on RAM, and half a cycle more for each word of A that they load.
        ("opt-hash", "hash", (8_850_000, 9_250_000, 9_350_000)),
    ],
)
def test_the_cpus_rivals_stay_within_their_cycles(implementation, hw, most):
    measured = known_answer_cycles(DEFAULT_VARIANT, hw, implementation)
    assert [cycles for cycles, limit in zip(measured, most, strict=True) if cycles > limit] == []
