"""Targets and cases that the tests of masking and of the resident key share."""

from dataclasses import replace

import numpy as np

from csram.sim.bus import record_bus
from csram.workloads.frodo.cases import decaps_case, make_cases
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.kat import Coins, record_coins
from csram.workloads.frodo.protections import protected_cases
from csram.workloads.frodo.runs import check_result, make_job
from csram.workloads.frodo.variants import SEED_A_BYTES
from tests.frodo.support import flip, make_target


def protected(variant, name, protection, **overrides):
    target = make_target(variant, find_implementation(name), **overrides)
    return replace(target, protection=protection)


def other_secrets(variant):
    """Record 1 with record 0's A, which is public: the CPU's AES looks it up in tables."""
    first, second = record_coins(variant), record_coins(variant, 1)
    return Coins(second.keygen[:-SEED_A_BYTES] + first.keygen[-SEED_A_BYTES:], second.encaps)


def decapsulation(target, coins=None, tampered=False):
    variant = target.variant
    coins = coins or record_coins(variant)
    case = make_cases(variant, coins)[2]
    if tampered:
        case = decaps_case(variant, case.inputs["sk"], flip(case.inputs["ct"], 0, 7))
    return protected_cases(target.protection, variant, [case], coins.keygen)[0]


def monitored(target, case):
    """The bus and the final memory of a run whose outputs match the model's."""
    job = make_job(target, case)
    result, bus = record_bus(job)
    check_result(target, case, job, result)
    return bus, result.memory


def assert_same_timing(first, *others):
    """The same transfers, to the same addresses, in the same cycles."""
    for other in others:
        for field in ("cycles", "addresses", "writes", "enables"):
            np.testing.assert_array_equal(getattr(first, field), getattr(other, field), field)
