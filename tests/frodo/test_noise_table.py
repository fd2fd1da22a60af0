"""The real tables' last thresholds are passed once in 30,000 samples, so records can miss them."""

from dataclasses import replace

from tests.frodo.support import (
    SMALL_AES,
    each_implementation,
    make_target,
    quickest_sim,
    record_cases,
    run_operation,
)


@each_implementation
def test_every_threshold_of_the_noise_table_counts(implementation):
    variant = replace(SMALL_AES, noise_table=tuple(range(2500, 32500, 2500)))
    target = make_target(variant, implementation)
    keygen = record_cases(variant)[0]
    assert run_operation(target, keygen, quickest_sim(target)).outputs == keygen.expected
