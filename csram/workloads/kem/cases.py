"""What each operation is given and must return, so that each can be simulated by itself."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from csram.support.errors import InputError
from csram.workloads.kem.kat import Coins
from csram.workloads.kem.scheme import P, Refusal, Scheme


class Operation(StrEnum):
    """In the order in which each KEM's main.c numbers them."""

    KEYGEN = "keygen"
    ENCAPS = "encaps"
    DECAPS = "decaps"


@dataclass(frozen=True)
class Case:
    """One call. Inputs and outputs are named pk, sk, ct and ss; the model gave the outputs."""

    operation: Operation
    coins: bytes
    inputs: Mapping[str, bytes]
    expected: Mapping[str, bytes]
    refusal: Refusal | None = None


def keygen_case(scheme: Scheme[P], variant: P, coins: bytes) -> Case:
    pk, sk = scheme.model.keygen(variant, coins)
    return Case(Operation.KEYGEN, coins, {}, {"pk": pk, "sk": sk})


def encaps_case(scheme: Scheme[P], variant: P, pk: bytes, coins: bytes) -> Case:
    ct, ss = scheme.model.encaps(variant, pk, coins)
    case = Case(Operation.ENCAPS, coins, {"pk": pk}, {"ct": ct, "ss": ss})
    return _unless_refused(case, scheme.check_pk(variant, pk))


def decaps_case(scheme: Scheme[P], variant: P, sk: bytes, ct: bytes) -> Case:
    ss = scheme.model.decaps(variant, sk, ct)
    case = Case(Operation.DECAPS, b"", {"sk": sk, "ct": ct}, {"ss": ss})
    return _unless_refused(case, scheme.check_sk(variant, sk))


def _unless_refused(case: Case, refusal: Refusal | None) -> Case:
    """A call that refuses its key must leave its outputs as they were, which is zero."""
    untouched = {name: bytes(len(data)) for name, data in case.expected.items()}
    return replace(case, expected=untouched, refusal=refusal) if refusal else case


def make_cases(
    scheme: Scheme[P],
    variant: P,
    coins: Coins,
    operations: Collection[Operation] = (),
    *,
    pk: bytes | None = None,
    sk: bytes | None = None,
    ct: bytes | None = None,
) -> list[Case]:
    """A case for each operation. The model makes, from the coins, any input that is not given.

    By default the operations are those that the given inputs call for, or with none, all three.
    """
    operations = operations or _operations_for(pk is not None, sk is not None, ct is not None)
    if (pk or sk) and Operation.KEYGEN in operations:
        raise InputError("keygen makes its own keys: leave out --pk and --sk, or --op keygen")
    if ct and Operation.DECAPS not in operations:
        raise InputError("only decaps reads --ct: leave it out, or pass --op decaps")

    keygen = keygen_case(scheme, variant, coins.keygen)
    secret_key = sk or keygen.expected["sk"]
    own_pk = scheme.model.public_key_in(variant, secret_key)
    if pk and pk != own_pk:
        if sk:
            raise InputError("--pk is not the public key inside --sk")
        if Operation.DECAPS in operations:
            raise InputError("decaps needs the secret key that belongs to --pk: pass --sk")

    encaps = encaps_case(scheme, variant, pk or own_pk, coins.encaps)
    ct = ct or scheme.model.encaps(variant, own_pk, coins.encaps)[0]
    decaps = decaps_case(scheme, variant, secret_key, ct)
    return [case for case in (keygen, encaps, decaps) if case.operation in operations]


def _operations_for(has_pk: bool, has_sk: bool, has_ct: bool) -> tuple[Operation, ...]:
    if has_ct:
        return (Operation.DECAPS,)
    if has_sk:
        return Operation.ENCAPS, Operation.DECAPS
    return (Operation.ENCAPS,) if has_pk else tuple(Operation)
