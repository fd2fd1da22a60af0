"""The real tables' last thresholds are passed once in 30,000 samples, so records can miss them."""

from dataclasses import replace

import pytest

from csram.workloads.frodo.implementations import IMPLEMENTATIONS, find_implementation
from tests.frodo.support import SMALL_AES, make_target, record_cases
from tests.kem.support import run_operation


@pytest.mark.parametrize(
    ("name", "hw"), [*((one.name, one.default_hw) for one in IMPLEMENTATIONS), ("nmc-full", "tile")]
)
def test_every_threshold_of_the_noise_table_counts(name, hw):
    variant = replace(SMALL_AES, noise_table=tuple(range(2500, 32500, 2500)))
    target = make_target(variant, find_implementation(name), hw)
    keygen = record_cases(variant)[0]
    assert run_operation(target, keygen).outputs == keygen.expected
