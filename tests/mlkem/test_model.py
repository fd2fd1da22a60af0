"""The numpy model gives NIST's answers, and agrees with an implementation by others."""

from hashlib import sha256
from random import Random

import pytest
from kyber_py import ml_kem

from csram.workloads.mlkem import model
from csram.workloads.mlkem.scheme import check_hash, check_modulus
from csram.workloads.mlkem.variants import N, Q
from tests.kem.support import flip
from tests.mlkem.support import ACVP, each_variant, record_keys, unreduced, with_coefficient

pytestmark = each_variant


def independent(variant):
    return getattr(ml_kem, variant.name.replace("-", "_"))


def digests(*outputs):
    return [sha256(output).hexdigest() for output in outputs]


def test_key_generation_gives_nist_s_answer(variant):
    case = ACVP[variant.name]["keygen"]
    keys = model.keygen(variant, bytes.fromhex(case["d"] + case["z"]))
    assert digests(*keys) == [case["ek_sha256"], case["dk_sha256"]]
    assert tuple(map(len, keys)) == (variant.pk_bytes, variant.sk_bytes)


def test_encapsulation_gives_nist_s_answer(variant):
    case = ACVP[variant.name]["encaps"]
    c, key = model.encaps(variant, bytes.fromhex(case["ek"]), bytes.fromhex(case["m"]))
    assert [*digests(c), key.hex(), len(c)] == [case["c_sha256"], case["k"], variant.ct_bytes]


@pytest.mark.parametrize("kind", ["accepted", "rejected"])
def test_decapsulation_gives_nist_s_answer(variant, kind):
    group = ACVP[variant.name]["decaps"]
    dk, c = bytes.fromhex(group["dk"]), bytes.fromhex(group[kind]["c"])
    key = model.decaps(variant, dk, c)
    assert key.hex() == group[kind]["k"]
    assert (key == model.rejection_secret(variant, dk, c)) == (kind == "rejected")


def test_kyber_py_makes_the_same_keys_and_secrets(variant):
    theirs, random = independent(variant), Random(variant.k)
    for _ in range(10):
        coins = random.randbytes(variant.keygen_coin_bytes)
        ek, dk = model.keygen(variant, coins)
        assert theirs.key_derive(coins) == (ek, dk)
        c, key = model.encaps(variant, ek, random.randbytes(variant.encaps_coin_bytes))
        assert theirs.decaps(dk, c) == key
        key, c = theirs.encaps(ek)
        assert model.decaps(variant, dk, c) == key, c.hex()
        c = flip(c, random.randrange(len(c)), random.randrange(8))
        assert model.decaps(variant, dk, c) == theirs.decaps(dk, c) != key, c.hex()


def test_kyber_py_reduces_a_secret_key_as_the_model_does(variant):
    """Only s: kyber-py, unlike the standard, also checks the modulus of the ek in a dk."""
    ek, dk = record_keys(variant)
    dk = unreduced(variant, ek, dk)[1][: variant.vector_bytes] + dk[variant.vector_bytes :]
    c, key = model.encaps(variant, ek, bytes(32))
    assert check_hash(variant, dk) is None
    assert model.decaps(variant, dk, c) == independent(variant).decaps(dk, c) == key


def test_kyber_py_refuses_the_same_keys(variant):
    theirs, (ek, dk) = independent(variant), record_keys(variant)
    for index in (0, variant.k * N - 1):
        largest = with_coefficient(variant, ek, index, Q - 1)
        assert check_modulus(variant, largest) is None
        theirs.encaps(largest)
        too_large = with_coefficient(variant, ek, index, Q)
        assert f"coefficient {index} is {Q}" in check_modulus(variant, too_large).reason
        with pytest.raises(ValueError, match=r"(?i)modulus"):
            theirs.encaps(too_large)
    damaged = flip(dk, variant.vector_bytes, 0)
    assert check_hash(variant, damaged)
    with pytest.raises(ValueError, match=r"(?i)hash"):
        theirs.decaps(damaged, bytes(variant.ct_bytes))
