"""The numpy model against the official known answers and the specification's worked examples."""

import hashlib

import numpy as np
import pytest

from csram.support.errors import InputError
from csram.workloads.frodo import model
from csram.workloads.frodo.variants import DEFAULT_VARIANT, VARIANTS, find_variant
from csram.workloads.kem.kat import RECORDS, record_coins
from tests.frodo.known_answers import ALL_RECORDS, FIRST_RECORD, digest, record_text
from tests.frodo.support import record_cases
from tests.tiers import long


@pytest.mark.parametrize("name", [n if "640" in n else long(n) for n in ALL_RECORDS])
def test_model_reproduces_all_100_known_answers(name):
    variant = find_variant(name)
    records = []
    for count in range(RECORDS):
        coins = record_coins(variant, count)
        pk, sk = model.keygen(variant, coins.keygen)
        ct, ss = model.encaps(variant, pk, coins.encaps)
        assert model.decaps(variant, sk, ct) == ss
        records.append(record_text(count, pk, sk, ct, ss))
    assert digest(*records) == ALL_RECORDS[name]


@pytest.mark.quick
@pytest.mark.parametrize("name", FIRST_RECORD)
def test_model_reproduces_the_first_known_answer(name):
    keygen, encaps, _ = record_cases(find_variant(name))
    assert digest(record_text(0, **keygen.expected, **encaps.expected)) == FIRST_RECORD[name]


def test_every_variant_has_known_answers():
    assert sorted(variant.name for variant in VARIANTS) == sorted(ALL_RECORDS)


def test_model_rejects_a_changed_ciphertext_with_the_hash_of_s():
    coins = record_coins(DEFAULT_VARIANT)
    pk, sk = model.keygen(DEFAULT_VARIANT, coins.keygen)
    ct, _ = model.encaps(DEFAULT_VARIANT, pk, coins.encaps)
    changed = bytes([ct[0] ^ 1]) + ct[1:]
    expected = hashlib.shake_128(changed + sk[:16]).digest(16)
    assert model.decaps(DEFAULT_VARIANT, sk, changed) == expected


def test_decoding_rounds_exact_halves_up():
    half = 1 << 12
    entries = np.array([half - 1, half, 3 * half, 7 * half] * 16, np.uint16)
    assert model.decode(DEFAULT_VARIANT, entries) == bytes([0b00_10_01_00] * 16)


def test_variant_names_match_in_any_case():
    assert find_variant("EFRODOKEM-976-aes").name == "eFrodoKEM-976-AES"


def test_unknown_variant_is_answered_with_the_form_of_a_name():
    with pytest.raises(InputError, match=r"'Frodo-641'.*640, 976 or 1344"):
        find_variant("Frodo-641")
