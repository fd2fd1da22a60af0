"""Single steps of the firmware, on every input where that is possible."""

import numpy as np
import pytest

from csram.sim.job import Job
from csram.sim.run import simulate
from csram.workloads.frodo import model
from csram.workloads.frodo.implementations import IMPLEMENTATIONS
from csram.workloads.frodo.variants import VARIANTS
from tests.frodo.support import each_small_variant, make_target, part_from_tests
from tests.kem.support import each

EVERY_WORD = np.arange(1 << 16)


def one_for_each(part):
    """The first implementation to use each distinct choice of that part."""
    first = {}
    for one in IMPLEMENTATIONS:
        first.setdefault(getattr(one, part), one)
    return list(first.values())


IN_RAM = [one for one in one_for_each("matrices") if "matrix/in_ram.c" in one.matrices.files]
IN_CSRAM = [one for one in one_for_each("matrices") if one not in IN_RAM]


def run_driver(target, driver, dump, **loads):
    program = target.build(part_from_tests(driver))
    job = Job(program, target.config, loads=loads, dumps=(dump,), sim="fast")
    return simulate(job).dumps[dump]


def assert_folds(target, amounts):
    loads = {
        "amounts": amounts.astype("<u2").tobytes(),
        "count": len(amounts).to_bytes(4, "little"),
    }
    masks = np.frombuffer(run_driver(target, "fold_differences.c", "masks", **loads), "<u4")
    expected = np.where(amounts % (1 << target.variant.log_q), 0xFFFFFFFF, 0)
    assert np.array_equal(masks[: 2 * len(amounts)], expected.repeat(2))


@each_small_variant
def test_comparison_on_the_cpu_folds_every_difference_to_the_right_mask(variant):
    assert_folds(make_target(variant, IN_RAM[0]), EVERY_WORD)


@pytest.mark.cross_product
@each("implementation", IN_CSRAM)
@each_small_variant
@pytest.mark.parametrize(
    "amounts",
    [
        pytest.param(np.array([0, 0x8001, 0xFFFF, *(1 << np.arange(16))]), id="edges"),
        pytest.param(EVERY_WORD, id="all", marks=pytest.mark.long),
    ],
)
def test_comparison_in_the_csram_folds_to_the_right_mask(amounts, variant, implementation):
    assert_folds(make_target(variant, implementation), amounts)


@pytest.mark.cross_product
@each("implementation", one_for_each("hash"))
@each_small_variant
def test_hash_is_shake_at_every_length_around_the_block_boundaries(variant, implementation):
    message = np.random.default_rng(0).bytes(340)
    target = make_target(variant, implementation)
    digests = run_driver(target, "hash_prefixes.c", "digests", message=message)
    assert digests == b"".join(model.hash_bytes(variant, message[:end], 176) for end in range(340))


@pytest.mark.cross_product
@each("implementation", IN_RAM)
@each("variant", [one for one in VARIANTS if one.salted and one.generator == "SHAKE"])
def test_sampler_maps_every_word_as_the_model_does(variant, implementation):
    samples = run_driver(make_target(variant, implementation), "sample_every_word.c", "samples")
    words = (EVERY_WORD * 40503).astype(np.uint16)
    assert np.array_equal(model.words(samples), model.sample(variant, words))
