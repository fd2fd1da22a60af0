"""On the RTL, secrets change neither what an operation does nor what it leaves behind."""

from dataclasses import dataclass, replace

import pytest

from csram.workloads.frodo.implementations import CPU_HASH, IMPLEMENTATIONS, find_implementation
from csram.workloads.frodo.protections import MASKED, RESIDENT_KEY, Protection
from csram.workloads.frodo.variants import Variant, find_variant
from csram.workloads.kem.cases import Operation
from csram.workloads.kem.firmware import Part
from tests.frodo.support import SMALL_AES, SMALL_SHAKE, make_target, part_from_tests
from tests.frodo.trials import alike_trials
from tests.kem.leaks import dma_parting, leftovers_of_alike, parting, residue, watch
from tests.shared_models import shared_hardware
from tests.tiers import long

FULL_SIZE = find_variant("FrodoKEM-640-SHAKE")
HASH_IN_MEMORY = [i.name for i in IMPLEMENTATIONS if i.hash is not CPU_HASH]
UNPROTECTED = Protection("unprotected", "", {i.name: Part(()) for i in IMPLEMENTATIONS})
DESTROY, THE_KEY = "frodo_resident_destroy", ["C-SRAM: page", "RAM: rest_of_key"]


@dataclass(frozen=True)
class Subject:
    implementation: str
    variant: Variant = SMALL_SHAKE
    protection: Protection = UNPROTECTED
    hw: str | None = None

    def __str__(self):
        names = self.implementation, self.hw, self.variant.name, self.protection.name
        return "-".join(filter(None, names))

    def target(self, planted):
        """Faulty stand-ins take the places of the functions in `planted`."""
        name, protection = self.implementation, self.protection
        if planted:
            files = (*protection.parts[name].files, *part_from_tests("planted_leaks.c").files)
            flags = (*protection.link_flags, *(f"-Wl,--wrap={function}" for function in planted))
            protection = replace(protection, parts={name: Part(files)}, link_flags=flags)
        implementation = find_implementation(name)
        hw = "full" if implementation.default_hw == "mac16" else shared_hardware(implementation)
        target = make_target(self.variant, implementation, self.hw or hw)
        return replace(target, protection=protection)

    def runs(self, operation=Operation.DECAPS, planted=(), most=None):
        target, trials = (
            self.target(planted),
            alike_trials(self.variant, operation, self.protection),
        )
        # A third decapsulation adds little to the second, and a full-size one is costly.
        count = 2 if self.variant.n >= FULL_SIZE.n else most
        return [watch(target, trial) for trial in trials[:count]]

    def assert_constant_time(self, operation=Operation.DECAPS, planted=()):
        """Returns the places that keep a secret."""
        return leftovers_of_alike(self.runs(operation, planted))


def each_subject(*subjects):
    return pytest.mark.parametrize("subject", subjects, ids=str)


def masked(implementation, variant=SMALL_SHAKE):
    return Subject(implementation, variant, MASKED)


def resident(variant=SMALL_SHAKE):
    return Subject("nmc-full", variant, RESIDENT_KEY)


def on_tile(subject):
    return replace(subject, hw="tile")


@pytest.mark.parametrize(
    "operation", [long(Operation.KEYGEN), long(Operation.ENCAPS), Operation.DECAPS]
)
@each_subject(
    *(Subject(each.name) for each in IMPLEMENTATIONS),
    # The other modulus, hash, generator and family, through each of the two back ends.
    Subject("nmc-opt", SMALL_AES),
    Subject("nmc-full", SMALL_AES),
    *(on_tile(Subject("nmc-full", variant)) for variant in (FULL_SIZE, SMALL_AES)),
    *(long(Subject(name, FULL_SIZE)) for name in HASH_IN_MEMORY),
)
def test_secrets_change_no_cycle_or_address_and_are_wiped(subject, operation):
    assert subject.assert_constant_time(operation) == []


@pytest.mark.parametrize("operation", [Operation.KEYGEN, Operation.ENCAPS])
@each_subject(Subject("opt-hash"), on_tile(Subject("nmc-full")))
def test_that_holds_for_the_other_operations(subject, operation):
    assert subject.assert_constant_time(operation) == []


@pytest.mark.long
def test_that_holds_at_full_size_with_the_hash_on_the_cpu():
    assert Subject("opt", FULL_SIZE).assert_constant_time() == []


@each_subject(
    masked("opt"),
    masked("nmc-full", SMALL_AES),
    on_tile(masked("nmc-full")),
    long(masked("opt", SMALL_AES)),
    long(on_tile(masked("nmc-full", SMALL_AES))),
    long(masked("nmc-full", FULL_SIZE)),
    long(on_tile(masked("nmc-full", FULL_SIZE))),
)
def test_the_same_holds_for_a_masked_decapsulation_and_its_masks(subject):
    assert subject.assert_constant_time() == []


each_resident = each_subject(
    resident(),
    on_tile(resident(SMALL_AES)),
    *map(long, (resident(SMALL_AES), on_tile(resident()))),
    *map(long, (resident(FULL_SIZE), on_tile(resident(FULL_SIZE)))),
)


@pytest.mark.parametrize("operation", [Operation.KEYGEN, Operation.DECAPS])
@each_resident
def test_between_calls_a_resident_key_is_the_only_secret_left(subject, operation):
    assert subject.assert_constant_time(operation, planted=[DESTROY]) == THE_KEY


@each_resident
def test_a_destroyed_key_leaves_nothing(subject):
    assert subject.assert_constant_time() == []


def test_an_early_exit_from_the_comparison_is_found():
    valid, *rejected = Subject("opt").runs(planted=["frodo_difference"])
    for run in rejected:
        assert parting(valid, run).endswith("in __wrap_frodo_difference")


@pytest.mark.parametrize(
    ("subject", "operation", "function"),
    [
        long(masked("opt"), Operation.DECAPS, "frodo_split"),
        (masked("nmc-full"), Operation.DECAPS, "frodo_split"),
        (resident(), Operation.KEYGEN, "frodo_add_as"),
        (resident(), Operation.DECAPS, "frodo_set_bs"),
    ],
    ids=str,
)
def test_a_branch_on_the_mask_or_the_resident_key_is_found_and_so_is_a_copy(
    subject, operation, function
):
    first, second = subject.runs(operation, [function], most=2)
    assert parting(first, second).endswith(f"in __wrap_{function}")
    assert residue(first, second) == ["RAM: copy"]


def test_a_copy_from_a_secret_address_is_found_on_the_dma_s_port():
    first, second = on_tile(Subject("nmc-full")).runs(planted=["frodo_add_entries"], most=2)
    assert dma_parting(first, second).endswith("on the DMA's port")
    assert parting(first, second).endswith("in __wrap_frodo_add_entries")


@pytest.mark.parametrize("subject", [Subject("nmc-full"), long(resident())], ids=str)
def test_a_secret_in_the_tile_and_the_transposer_is_wiped_or_else_found(subject):
    def left(*planted):
        runs = on_tile(subject).runs(planted=["frodo_add_entries", DESTROY, *planted], most=2)
        places = residue(*runs)
        return {place.rpartition(".")[2] for place in places if "u_tile" in place}

    assert left() == set()
    assert left("cslib_fips202_wipe") >= {"sums_q", "cells_q"}


IN_THE_WRAPPER = ["u_keccak", "u_datapath", "u_bank"]


@pytest.mark.parametrize(
    ("subject", "functions", "places"),
    [
        (Subject("opt"), ["frodo_wipe_stack_and_registers"], ["the stack"]),
        (Subject("opt"), ["frodo_noise_wipe"], ["RAM"]),
        (Subject("nmc-opt"), ["frodo_products_wipe"], ["C-SRAM"]),
        (Subject("opt"), ["cslib_fips202_wipe"], ["RAM: sponge"]),
        (Subject("nmc-full"), ["cslib_fips202_wipe"], IN_THE_WRAPPER),
        long(masked("nmc-full"), ["cslib_fips202_wipe"], IN_THE_WRAPPER),
        (resident(), ["cslib_fips202_wipe", DESTROY], IN_THE_WRAPPER),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, list) else str(value),
)
def test_a_missing_wipe_is_found(subject, functions, places):
    found = " ".join(residue(*subject.runs(planted=functions, most=2)))
    assert [place for place in places if place not in found] == []
