"""On the RTL, secrets change neither what an operation does nor what it leaves behind.

Only rho may change the time, so the trials of one kind sample the same matrix.
"""

from itertools import product, starmap

import numpy as np
import pytest

from csram.workloads.kem.cases import Case, Operation
from csram.workloads.kem.kat import record_coins
from csram.workloads.mlkem import model
from csram.workloads.mlkem.implementations import IMPLEMENTATIONS
from csram.workloads.mlkem.variants import SEED_BYTES, VARIANTS, Q
from csram.workloads.mlkem.workload import MlKem
from tests.kem.leaks import Trial, lanes, leftovers_of_alike, other, parting, residue, watch
from tests.kem.support import flip
from tests.mlkem.support import (
    SMALLEST,
    decaps_with,
    encaps_to,
    make_target,
    record_keys,
    unreduced,
    with_coefficient,
    with_flag,
    with_stand_ins,
)
from tests.shared_models import shared_hardware
from tests.tiers import long

FIXED_RHO = b"\1".ljust(SEED_BYTES, b"\0")  # as in firmware/stand_ins.c


def keygen_trials(variant):
    """d decides both rho and the secrets, so here a stand-in samples the matrix from a fixed seed.

    All else is as it always is: G still makes rho, which still goes into ek and its hash.
    """
    coins = record_coins(variant).keygen
    for each in (coins, other(coins)):
        d, z = model.split(each, SEED_BYTES)
        rho, sigma = model.g(d + bytes([variant.k]))
        ek, dk = model.keys_from_seeds(variant, FIXED_RHO, sigma, z)
        t = ek[: variant.vector_bytes]
        ek = t + rho
        dk = dk[: variant.vector_bytes] + ek + model.h(ek) + z
        public = np.concatenate([lanes(ek + model.h(ek)), model.decode(t, 12).ravel()])
        yield Trial(Case(Operation.KEYGEN, each, {}, {"pk": ek, "sk": dk}), public)


def encaps_trials(variant, refused=False):
    ek, m = record_keys(variant)[0], record_coins(variant).encaps
    ek = with_coefficient(variant, ek, -1, Q) if refused else ek
    for case in (encaps_to(variant, ek, m), encaps_to(variant, ek, other(m))):
        assert bool(case.refusal) == refused
        yield Trial(case, lanes(case.expected["ct"]))


def decaps_trials(variant, refused=False):
    """A valid call; another s and z, which reject; the same s unreduced; c changed at its end."""
    (ek, dk), (_, other_dk) = record_keys(variant), record_keys(variant, 1)
    c, _ = model.encaps(variant, ek, record_coins(variant).encaps)
    s, z = slice(variant.vector_bytes), slice(-SEED_BYTES, None)
    public_part = ek + (other(model.h(ek)) if refused else model.h(ek))
    inputs = [
        (dk, c),
        (other_dk, c),
        (unreduced(variant, ek, dk)[1], c),
        (dk, flip(c, len(c) - 1, 8 - variant.dv)),
    ]
    for key, ciphertext in inputs[: 2 if refused else None]:
        case = decaps_with(variant, key[s] + public_part + key[z], ciphertext)
        assert bool(case.refusal) == refused
        yield Trial(case, lanes(ciphertext))


KINDS = {
    "keygen": keygen_trials,
    "encaps": encaps_trials,
    "decaps": decaps_trials,
    "refused encaps": lambda variant: encaps_trials(variant, refused=True),
    "refused decaps": lambda variant: decaps_trials(variant, refused=True),
}


def runs(subject, kind, variant=SMALLEST, most=None, **stand_ins):
    if kind == "keygen":
        stand_ins["mlkem_matrix_begin"] = "fixed_matrix_begin"
    target = make_target(variant, *subject)
    target = with_stand_ins(target, **stand_ins) if stand_ins else target
    return [watch(target, trial) for trial in list(KINDS[kind](variant))[:most]]


def on_shared_hardware(name):
    return name, shared_hardware(MlKem().find_implementation(name))


OPT, IN_MEMORY = on_shared_hardware("opt"), on_shared_hardware("nmc-full")
WIDE = ("nmc-full", "lattice-wide")
# A leak shows alike in all of the CPU's implementations.
each_subject = pytest.mark.parametrize(
    "subject", [on_shared_hardware("opt-hash"), IN_MEMORY, long(OPT), long(WIDE)], ids="-on-".join
)


def trial(subject, variant, kind):
    """`make test` has each decapsulation, which takes every step, and all that `nmc-full` does."""
    ordinary = (
        variant is SMALLEST and subject != WIDE and (kind == "decaps" or subject == IN_MEMORY)
    )
    name = "-".join((*subject, variant.name, kind))
    return (pytest.param if ordinary else long)(subject, variant, kind, id=name)


SUBJECTS = [*(on_shared_hardware(each.name) for each in IMPLEMENTATIONS), WIDE]


@pytest.mark.parametrize(
    ("subject", "variant", "kind"), list(starmap(trial, product(SUBJECTS, VARIANTS, KINDS)))
)
def test_secrets_change_no_cycle_or_address_and_are_wiped(subject, variant, kind):
    assert leftovers_of_alike(runs(subject, kind, variant)) == []


def test_that_holds_when_the_matrix_must_be_sampled_again():
    short = with_flag(make_target(SMALLEST, "nmc-full"), "-DMLKEM_STREAM_BLOCKS=1")
    assert leftovers_of_alike([watch(short, trial) for trial in decaps_trials(SMALLEST)]) == []


@pytest.mark.cross_product
@pytest.mark.parametrize("kind", KINDS)
@each_subject
def test_a_branch_on_the_message_or_the_seed_is_found_and_so_is_a_copy(subject, kind):
    first, second = runs(subject, kind, most=2, mlkem_end="leaky_end")
    assert parting(first, second)
    assert [place.partition(".")[0] for place in residue(first, second) if "copy" in place] == [
        "RAM: copy"
    ]


@each_subject
def test_an_early_exit_from_the_comparison_is_found(subject):
    valid, rejected, also_valid, rejected_late = runs(
        subject, "decaps", mlkem_replace_unless_equal="replace_with_early_exit"
    )
    assert parting(valid, rejected)
    assert parting(valid, rejected_late)
    assert parting(valid, also_valid) is None


@each_subject
def test_a_missing_wipe_is_found(subject):
    found = " ".join(residue(*runs(subject, "decaps", most=2, mlkem_end="end_without_wiping")))
    assert ("C-SRAM" if subject[0] == "nmc-full" else "RAM") in found
    # On the CPU, decapsulation's last hash is the matrix's, which is the same in both runs.
    found = " ".join(residue(*runs(subject, "keygen", mlkem_end="end_without_wiping")))
    assert ("u_keccak" in found) == make_target(SMALLEST, *subject).config.has("keccak")


def test_a_missing_wipe_of_the_stack_is_found():
    pair = runs(OPT, "encaps", mlkem_wipe_stack_and_registers="no_stack_wipe")
    assert residue(*pair) == ["the stack"]
