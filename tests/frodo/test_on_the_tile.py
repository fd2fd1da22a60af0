"""`nmc-full` on `tile`, whose products, sampler and copies all differ from those on `full`."""

from dataclasses import replace

import numpy as np
import pytest

from csram.build.firmware import build_firmware
from csram.config import load_config
from csram.sim.run import simulate
from csram.workloads.frodo import model
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.protections import MASKED, RESIDENT_KEY, protected_cases
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import NBAR, OTHER_GENERATORS, VARIANTS
from csram.workloads.kem.cases import decaps_case
from csram.workloads.kem.kat import record_coins
from csram.workloads.kem.runs import check_result, make_job
from tests.frodo.support import (
    SMALL_AES,
    SMALL_SHAKE,
    assert_first_record,
    each_small_variant,
    record_cases,
    run_record,
)
from tests.kem.support import each, run_operation
from tests.tiers import long

TILE, NMC_FULL = load_config("tile"), find_implementation("nmc-full")
FORMS = {"plain": None, "masked": MASKED, "resident": RESIDENT_KEY}
# `nmc-full` needs 15-bit rows to pack to whole words where they leave a line part empty.
AT_ANY_WIDTH = (SMALL_SHAKE.shrunk(64), SMALL_AES)

each_form = pytest.mark.parametrize("form", FORMS)


def cases_for(target, cases=None):
    variant = target.variant
    coins = record_coins(variant).keygen
    return protected_cases(target.protection, variant, cases or record_cases(variant), coins)


def assert_right(target):
    for case in cases_for(target):
        assert run_operation(target, case).outputs == case.expected


@pytest.mark.parametrize(
    "variant",
    [long(one) if one.salted or one.n > 640 else one for one in VARIANTS],
    ids=lambda one: one.name,
)
def test_every_variant_reproduces_its_whole_known_answer(variant):
    assert_first_record(Target(variant, NMC_FULL, TILE), "fast")


@each_small_variant
@pytest.mark.parametrize("sim", ["verilator", long("spike")])
def test_each_simulator_agrees_with_the_fast_one(sim, variant):
    target = Target(variant, NMC_FULL, TILE)
    for fast, other in zip(run_record(target), run_record(target, sim), strict=True):
        assert sim == "spike" or other.region == fast.region
        assert other.region.instructions == fast.region.instructions
        assert other.region.csram_instructions == fast.region.csram_instructions


def null_rows(matrix, random):
    """Eight rows of random 16-bit entries, whose products with this matrix's rows are all zero."""
    reduced, rows = matrix.copy(), random.integers(1 << 16, size=matrix.shape, dtype=np.uint16)
    pivots = []
    for i, row in enumerate(reduced):
        pivots.append(np.flatnonzero(row & 1)[0])
        row *= np.uint16(pow(int(row[pivots[i]]), -1, 1 << 16))
        reduced -= np.outer(reduced[:, pivots[i]] * (np.arange(NBAR) != i), row)
    rows[:, pivots] -= rows @ reduced.T
    return rows


@pytest.mark.cross_product
@pytest.mark.parametrize("form", ["plain", "masked"])
@each("variant", (SMALL_SHAKE, SMALL_AES, VARIANTS[0]))
def test_a_secret_key_may_have_any_16_bit_entries(variant, form):
    """A wrong B'S would hide behind a rejection, so this key is made to give the true one."""
    valid = record_cases(variant)[2]
    s, pk, st, pkh = model.split_secret_key(variant, valid.inputs["sk"])
    ct = valid.inputs["ct"]
    b_prime = model.unpack(variant, ct[: variant.c1_bytes]).reshape(NBAR, -1)
    entries = model.words(st) + null_rows(b_prime, np.random.default_rng(0)).ravel()

    def with_entries(entries):
        return decaps_case(FRODO, variant, s + pk + entries.astype("<u2").tobytes() + pkh, ct)

    assert with_entries(entries.astype("i1")).expected != valid.expected
    target = Target(variant, NMC_FULL, TILE, FORMS[form])
    (case,) = cases_for(target, [with_entries(entries)])
    assert run_operation(target, case, "fast").outputs == valid.expected


@pytest.mark.cross_product
@each_form
@each_small_variant
def test_commands_stay_within_their_variables_and_the_cpu_waits_for_each_copy(variant, form):
    protection = FORMS[form]
    target = Target(variant, NMC_FULL, TILE, protection)
    parts = (target.driver, *target.parts)
    checked = [replace(part, flags=(*part.flags, "-DCSRAM_CHECK")) for part in parts]
    link_flags = protection.link_flags if protection else ()
    program = build_firmware(TILE, target.sources(checked), link_flags)
    for case in cases_for(target):
        job = replace(make_job(target, case, "fast"), program=program, check_bounds=True)
        check_result(target, case, job, simulate(job))


def hardware(name, *marks, **changes):
    described = "-".join([name, *(f"{key}={value}" for key, value in changes.items())])
    return pytest.param(load_config(name, **changes), id=described, marks=marks)


@pytest.mark.long
@each_form
@pytest.mark.parametrize(
    "config",
    [
        hardware("tile", line_bits=64, banks=16),
        hardware("tile", line_bits=256, banks=2),
        hardware("tile", line_bits=512, banks=1),
        hardware("tile", line_bits=1024, banks=8),
        *(hardware("full", ext=[name]) for name in ("tile", "ranking", "dma")),
    ],
)
def test_other_lines_banks_and_mixes_of_extensions_give_the_same_bytes(config, form):
    for variant in AT_ANY_WIDTH:
        assert_right(Target(variant, NMC_FULL, config, FORMS[form]))


@pytest.mark.parametrize("generator", OTHER_GENERATORS)
@pytest.mark.parametrize(
    "config", [hardware("tile"), hardware("tile", pytest.mark.long, ext=OTHER_GENERATORS)]
)
def test_another_generator_gives_the_model_s_bytes(config, generator):
    assert_right(Target(SMALL_SHAKE.with_generator(generator), NMC_FULL, config))
