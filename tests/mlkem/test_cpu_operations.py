"""Whole operations on the CPU: their speed, and what only these implementations can get wrong."""

import pytest

from csram.workloads.mlkem.variants import VARIANTS
from tests.kem.support import run_operation
from tests.mlkem.support import SMALLEST, make_target, record_cases, with_flag
from tests.tiers import long

# Of ML-KEM-768. These are the baselines of every gain, so none may slip by more than about 2%.
CEILINGS = {
    "opt": (625_000, 655_000, 815_000),
    "simd": (534_000, 556_000, 689_000),
    "opt-hash": (86_500, 105_000, 154_000),
    "simd-hash": (62_500, 74_000, 108_500),
}


def cycles(target):
    cases = record_cases(target.variant)
    return [run_operation(target, case, "fast").region.cycles for case in cases]


@pytest.mark.parametrize("name", CEILINGS)
def test_no_baseline_gets_slower(name):
    found = cycles(make_target(VARIANTS[1], name))
    assert all(each <= most for each, most in zip(found, CEILINGS[name], strict=True)), found


@pytest.mark.parametrize("blocks", [1, long(2)])
def test_a_short_supply_from_the_engine_costs_only_time(blocks):
    target = make_target(SMALLEST, "opt-hash")
    short = cycles(with_flag(target, f"-DMLKEM_XOF_BLOCKS={blocks}"))
    assert all(slow > usual for slow, usual in zip(short, cycles(target), strict=True))
