"""Masked decapsulation gives the model's secret, cheaply, from new shares."""

from dataclasses import replace

import pytest

from csram.workloads.frodo.protections import MASKED
from csram.workloads.frodo.variants import find_variant
from tests.frodo.support import SMALL_SHAKE
from tests.kem.support import run_operation
from tests.protections.support import decapsulation, monitored, protected

each_masked = pytest.mark.parametrize("name", MASKED.parts)


def cycles(target):
    return run_operation(target, decapsulation(target)).region.cycles


@each_masked
def test_each_call_has_new_shares(name):
    target = protected(SMALL_SHAKE, name, MASKED)
    bus, next_bus = (monitored(target, decapsulation(target))[0] for _ in range(2))
    assert (bus.words != next_bus.words).sum() >= 32  # the 64 entries of B'R, at least


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("nmc-full", find_variant("FrodoKEM-640-SHAKE")),
        ("nmc-full", find_variant("eFrodoKEM-640-AES")),
        ("opt", find_variant("FrodoKEM-640-SHAKE")),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_masking_costs_at_most_three_percent(name, variant):
    masked = protected(variant, name, MASKED)
    assert 1 < cycles(masked) / cycles(replace(masked, protection=None)) <= 1.03


def test_masks_in_a_row_s_padding_do_no_harm():
    variant = find_variant("FrodoKEM-976-AES").shrunk(80)
    target = protected(variant, "nmc-full", MASKED, hw="lattice-wide")
    case = decapsulation(target)
    assert run_operation(target, case).outputs == case.expected
