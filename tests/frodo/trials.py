"""FrodoKEM's calls that differ only in secrets."""

import numpy as np

from csram.workloads.frodo import model
from csram.workloads.frodo.protections import RESIDENT_KEY, protected_cases
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import SEED_A_BYTES
from csram.workloads.kem.cases import Operation, decaps_case, encaps_case, keygen_case
from csram.workloads.kem.kat import record_coins
from tests.kem.leaks import Trial, lanes, other
from tests.kem.support import flip


def _public_lanes(variant, pk, ct):
    """The public key, its hash and the ciphertext: as bytes, and as matrix entries."""
    packed = pk[SEED_A_BYTES:] + ct[: variant.c1_bytes + variant.c2_bytes]
    known = pk + model.hash_bytes(variant, pk) + ct
    return np.concatenate([lanes(known), lanes(known[1:]), model.unpack(variant, packed)])


def alike_trials(variant, operation, protection=None):
    """Trials with one seedA and one salt. The first two differ in every secret.

    Each masked decapsulation has a mask of its own.
    """
    coins = record_coins(variant)
    secrets, z = coins.keygen[:-SEED_A_BYTES], coins.keygen[-SEED_A_BYTES:]
    keygens = [keygen_case(FRODO, variant, s + z) for s in (secrets, other(secrets))]

    def trial(keygen, case):
        (protected,) = protected_cases(protection, variant, [case], keygen.coins)
        ct = {**case.inputs, **case.expected}.get("ct", b"")
        return Trial(protected, _public_lanes(variant, keygen.expected["pk"], ct))

    if operation is Operation.KEYGEN:
        return [trial(keygen, keygen) for keygen in keygens]
    u, salt = model.split(coins.encaps, variant.secret_bytes)
    pk, sk = keygens[0].expected["pk"], keygens[0].expected["sk"]
    encapses = [encaps_case(FRODO, variant, pk, message + salt) for message in (u, other(u))]
    if operation is Operation.ENCAPS:
        return [trial(keygens[0], encaps) for encaps in encapses]
    ct = encapses[0].expected["ct"]
    # The lowest bit of an entry: the message stays the same, and just that entry fails to match.
    late = flip(ct, variant.c1_bytes + variant.c2_bytes - 1, 0)
    s, _, st, _ = model.split_secret_key(variant, keygens[1].expected["sk"])
    # One public key for both leaves less that may differ, but a resident key comes with its own.
    other_key, other_sk = keygens[0], s + pk + st + model.hash_bytes(variant, pk)
    if protection is RESIDENT_KEY:
        other_key, other_sk = keygens[1], keygens[1].expected["sk"]
    return [
        trial(keygens[0], decaps_case(FRODO, variant, sk, ct)),
        trial(other_key, decaps_case(FRODO, variant, other_sk, flip(ct, 0, 7))),
        trial(keygens[0], decaps_case(FRODO, variant, sk, late)),
    ]
