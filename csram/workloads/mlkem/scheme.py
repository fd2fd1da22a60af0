"""ML-KEM's model with the input checks of FIPS 203. Their statuses are those of sw/mlkem/api.h."""

from csram.workloads.kem.scheme import Refusal, Scheme
from csram.workloads.mlkem import model
from csram.workloads.mlkem.variants import VARIANTS, Q, Variant

MODULUS_CHECK_FAILED = 2
HASH_CHECK_FAILED = 3


def check_modulus(variant: Variant, ek: bytes) -> Refusal | None:
    numbers = model.decode(ek[: variant.vector_bytes], 12).ravel()
    if numbers.max() < Q:
        return None
    first = int((numbers >= Q).argmax())
    return Refusal(
        f"the public key fails the modulus check of FIPS 203, 7.2: its coefficient {first} is"
        f" {numbers[first]}, which is not below {Q}",
        MODULUS_CHECK_FAILED,
    )


def check_hash(variant: Variant, dk: bytes) -> Refusal | None:
    _, ek, digest, _ = model.split_secret_key(variant, dk)
    if model.h(ek) == digest:
        return None
    return Refusal(
        "the secret key fails the hash check of FIPS 203, 7.3: the hash in it is not that of the"
        " public key in it",
        HASH_CHECK_FAILED,
    )


MLKEM = Scheme[Variant](model, VARIANTS, check_modulus, check_hash)
