"""The t-test finds leakage where there is some, and none in the masked product."""

import numpy as np
import pytest

from csram.workloads.frodo.leakage.assessment import assess
from csram.workloads.frodo.leakage.traces import BATCH_TRACES, Experiment
from csram.workloads.frodo.leakage.ttest import Moments, threshold, welch_t
from csram.workloads.frodo.protections import MASKED
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from tests.protections.support import protected

TRACES = {"nmc-full": 1000, "opt": 200}
PROBES_IN_USE = {"nmc-full": ("banks", "registers"), "opt": ("bus",)}

each_masked = pytest.mark.parametrize("name", MASKED.parts)


def verdicts(name, protection, traces, hw=None, **options):
    target = protected(DEFAULT_VARIANT.shrunk(32), name, protection, hw=hw)
    experiment = Experiment(target, **options)
    return assess(target, [experiment.run_batch(k) for k in range(traces // BATCH_TRACES)]).steps


def test_t_has_its_worked_value_however_the_traces_are_batched():
    # Means 2 and 6, variances 1 and 20/3.
    first, second = (np.array(x, np.uint16)[:, None] for x in ([1, 2, 3], [3, 5, 7, 9]))
    batched = Moments.of(second[:1]) + Moments.of(second[1:])
    assert welch_t(Moments.of(first), batched) == pytest.approx(-4 / np.sqrt(1 / 3 + 5 / 3))


def test_points_that_never_vary_leak_only_if_the_classes_differ():
    first, second = (Moments.of(np.array([x, x], np.uint16)) for x in ([7, 7], [7, 8]))
    assert list(abs(welch_t(first, second)) > threshold(2)) == [False, True]


def test_the_threshold_rises_with_the_number_of_points():
    assert threshold(1) == 4.5
    assert threshold(10_000) == pytest.approx(6.109, abs=1e-3)  # two tails of 1e-9 together


@each_masked
def test_the_unmasked_product_leaks(name):
    product = verdicts(name, None, 200)["product"]
    assert all(product.largest_t[probe] > 2 * product.threshold for probe in PROBES_IN_USE[name])


@each_masked
def test_the_masked_product_does_not_leak_but_the_steps_around_it_do(name):
    steps = verdicts(name, MASKED, TRACES[name])
    assert {step: each.leaks for step, each in steps.items()} == {
        "load": True,
        "product": False,
        "result": True,
    }


@pytest.mark.long
def test_on_the_tile_too_only_masking_stops_the_product_s_leak():
    products = (verdicts("nmc-full", each, 400, "tile")["product"] for each in (None, MASKED))
    assert [product.leaks for product in products] == [True, False]


@each_masked
def test_the_masked_product_leaks_if_the_random_bytes_are_stuck(name):
    assert verdicts(name, MASKED, 200, masks=lambda _, count: bytes(count))["product"].leaks
