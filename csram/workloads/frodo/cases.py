"""What each operation is given and must return, so that each can be simulated by itself."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from csram.support.errors import InputError
from csram.workloads.frodo import model
from csram.workloads.frodo.kat import Coins
from csram.workloads.frodo.variants import Variant


class Operation(StrEnum):
    """In the order of sw/frodo/driver.h."""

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


def keygen_case(variant: Variant, coins: bytes) -> Case:
    pk, sk = model.keygen(variant, coins)
    return Case(Operation.KEYGEN, coins, {}, {"pk": pk, "sk": sk})


def encaps_case(variant: Variant, pk: bytes, coins: bytes) -> Case:
    ct, ss = model.encaps(variant, pk, coins)
    return Case(Operation.ENCAPS, coins, {"pk": pk}, {"ct": ct, "ss": ss})


def decaps_case(variant: Variant, sk: bytes, ct: bytes) -> Case:
    return Case(Operation.DECAPS, b"", {"sk": sk, "ct": ct}, {"ss": model.decaps(variant, sk, ct)})


def make_cases(
    variant: Variant,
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

    keygen = keygen_case(variant, coins.keygen)
    secret_key = sk or keygen.expected["sk"]
    own_pk = model.split_secret_key(variant, secret_key)[1]
    if pk and pk != own_pk:
        if sk:
            raise InputError("--pk is not the public key inside --sk")
        if Operation.DECAPS in operations:
            raise InputError("decaps needs the secret key that belongs to --pk: pass --sk")

    encaps = encaps_case(variant, pk or own_pk, coins.encaps)
    decaps = decaps_case(variant, secret_key, ct or encaps.expected["ct"])
    return [case for case in (keygen, encaps, decaps) if case.operation in operations]


def _operations_for(has_pk: bool, has_sk: bool, has_ct: bool) -> tuple[Operation, ...]:
    if has_ct:
        return (Operation.DECAPS,)
    if has_sk:
        return Operation.ENCAPS, Operation.DECAPS
    return (Operation.ENCAPS,) if has_pk else tuple(Operation)
