"""On the RTL, secrets change neither what an operation does nor what it leaves behind."""

from dataclasses import replace

import pytest

from csram.workloads.frodo.cases import Operation
from csram.workloads.frodo.implementations import CPU_HASH, IMPLEMENTATIONS, find_implementation
from csram.workloads.frodo.protections import Protection
from csram.workloads.frodo.variants import find_variant
from tests.frodo.leaks import alike_cases, parting, residue, watch
from tests.frodo.support import SMALL_AES, SMALL_SHAKE, make_target, part_from_tests

pytestmark = pytest.mark.slow

FULL_SIZE = find_variant("FrodoKEM-640-SHAKE")
HASH_ON_CPU = [i for i in IMPLEMENTATIONS if i.hash is CPU_HASH]
HASH_IN_MEMORY = [i for i in IMPLEMENTATIONS if i.hash is not CPU_HASH]


def each_target(*pairs):
    ids = [f"{implementation.name}-{variant.name}" for variant, implementation in pairs]
    return pytest.mark.parametrize(("variant", "implementation"), pairs, ids=ids)


def watch_cases(target, operation):
    cases = alike_cases(target.variant, operation)
    # Code that never touches the C-SRAM has no use for the build that shows its registers.
    registers = bool(target.config.extensions)
    # A third decapsulation adds little to the second, and a full-size one is costly.
    count = 2 if target.variant.n >= FULL_SIZE.n else len(cases)
    return [watch(target, case, registers) for case in cases[:count]]


def assert_nothing_leaks(variant, implementation, operation):
    first, *others = watch_cases(make_target(variant, implementation), operation)
    for run in others:
        assert parting(first, run) is None
        assert run.result.cycles == first.result.cycles
        assert residue(variant, first, run) == []


@pytest.mark.parametrize("operation", Operation)
@each_target(
    *((SMALL_SHAKE, implementation) for implementation in HASH_ON_CPU),
    *((FULL_SIZE, implementation) for implementation in HASH_IN_MEMORY),
    # The other modulus, hash, generator and family, through each of the two back ends.
    (SMALL_AES, find_implementation("nmc-opt")),
    (SMALL_AES, find_implementation("nmc-full")),
)
def test_secrets_change_no_cycle_or_address_and_are_wiped(variant, implementation, operation):
    assert_nothing_leaks(variant, implementation, operation)


@pytest.mark.long
@pytest.mark.parametrize("operation", Operation)
@each_target(*((FULL_SIZE, implementation) for implementation in HASH_ON_CPU))
def test_the_same_holds_at_full_size(variant, implementation, operation):
    assert_nothing_leaks(variant, implementation, operation)


def with_planted(function, implementation):
    """Decapsulations in which a faulty stand-in takes this function's place."""
    parts = {implementation: part_from_tests("planted_leaks.c")}
    planted = Protection("planted", "", parts, link_flags=(f"-Wl,--wrap={function}",))
    target = make_target(SMALL_SHAKE, find_implementation(implementation))
    return watch_cases(replace(target, protection=planted), Operation.DECAPS)


def test_an_early_exit_from_the_comparison_is_found():
    valid, *rejected = with_planted("frodo_difference", "opt")
    for run in rejected:
        assert parting(valid, run).endswith("in __wrap_frodo_difference")


@pytest.mark.parametrize(
    ("function", "implementation", "places"),
    [
        ("frodo_wipe_stack_and_registers", "opt", ["the stack"]),
        ("frodo_noise_wipe", "opt", ["RAM"]),
        ("frodo_products_wipe", "nmc-opt", ["C-SRAM"]),
        ("cslib_fips202_wipe", "opt", ["RAM: sponge"]),
        ("cslib_fips202_wipe", "nmc-full", ["u_keccak", "u_datapath", "u_bank"]),
    ],
)
def test_a_missing_wipe_is_found(function, implementation, places):
    found = " ".join(residue(SMALL_SHAKE, *with_planted(function, implementation)[:2]))
    assert [place for place in places if place not in found] == []
