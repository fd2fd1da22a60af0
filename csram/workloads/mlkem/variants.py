"""The three parameter sets of FIPS 203, Table 2, and their sizes, from Table 3."""

from dataclasses import dataclass

from csram.support.errors import InputError

N = 256
Q = 3329
ETA2 = 2
SEED_BYTES = 32  # also of a message, a digest and a shared key


def encoded_bytes(bits: int) -> int:
    """Of one polynomial."""
    return N * bits // 8


@dataclass(frozen=True)
class Variant:
    """One parameter set. pk is the standard's ek, and sk its dk."""

    k: int
    eta1: int
    du: int
    dv: int

    secret_bytes = SEED_BYTES
    keygen_coin_bytes = 2 * SEED_BYTES
    encaps_coin_bytes = SEED_BYTES

    @property
    def name(self) -> str:
        return f"ML-KEM-{N * self.k}"

    @property
    def vector_bytes(self) -> int:
        return self.k * encoded_bytes(12)

    @property
    def c1_bytes(self) -> int:
        return self.k * encoded_bytes(self.du)

    @property
    def pk_bytes(self) -> int:
        return self.vector_bytes + SEED_BYTES

    @property
    def sk_bytes(self) -> int:
        return self.vector_bytes + self.pk_bytes + 2 * SEED_BYTES

    @property
    def ct_bytes(self) -> int:
        return self.c1_bytes + encoded_bytes(self.dv)


VARIANTS = (
    Variant(k=2, eta1=3, du=10, dv=4),
    Variant(k=3, eta1=2, du=10, dv=4),
    Variant(k=4, eta1=2, du=11, dv=5),
)
DEFAULT_VARIANT = VARIANTS[1]


def find_variant(name: str) -> Variant:
    """The variant called `name`, in any letter case."""
    by_name = {variant.name: variant for variant in VARIANTS}
    if found := by_name.get(name.strip().upper()):
        return found
    raise InputError(f"unknown variant {name!r}: expected one of {', '.join(by_name)}")
