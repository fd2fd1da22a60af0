"""The parameters of FrodoKEM's twelve variants, for the model and the firmware alike."""

from dataclasses import dataclass, replace
from typing import Literal

from csram.support.errors import InputError

NBAR = 8
SEED_A_BYTES = 16
SHAKE128_RATE = 168
SHAKE256_RATE = 136

Generator = Literal["SHAKE", "AES", "xoshiro", "trivium"]
STANDARD_GENERATORS: tuple[Generator, ...] = ("SHAKE", "AES")
OTHER_GENERATORS: tuple[Generator, ...] = ("xoshiro", "trivium")


@dataclass(frozen=True)
class Variant:
    """One parameter set. Lengths are in bytes."""

    n: int
    log_q: int
    message_bits: int
    hash_rate: int
    noise_table: tuple[int, ...]
    """The cumulative distribution, less its last entry, which no 15-bit value exceeds."""
    generator: Generator = "SHAKE"
    salted: bool = True

    @property
    def is_frodokem(self) -> bool:
        return self.generator in STANDARD_GENERATORS

    @property
    def name(self) -> str:
        scheme = "FrodoKEM" if self.is_frodokem else "Frodo"
        name = f"{'' if self.salted else 'e'}{scheme}-{self.n}-{self.generator}"
        return name if self.is_frodokem else f"{name} (not FrodoKEM)"

    @property
    def secret_bytes(self) -> int:
        """The length of s, u, k, pkh and the shared secret."""
        return NBAR * self.message_bits

    @property
    def seed_se_bytes(self) -> int:
        return self.secret_bytes * (2 if self.salted else 1)

    @property
    def salt_bytes(self) -> int:
        return 2 * self.secret_bytes if self.salted else 0

    @property
    def c1_bytes(self) -> int:
        return self.n * self.log_q

    @property
    def c2_bytes(self) -> int:
        return NBAR * self.log_q

    @property
    def pk_bytes(self) -> int:
        return SEED_A_BYTES + self.c1_bytes

    @property
    def sk_bytes(self) -> int:
        return 2 * self.secret_bytes + self.pk_bytes + 2 * NBAR * self.n

    @property
    def ct_bytes(self) -> int:
        return self.c1_bytes + self.c2_bytes + self.salt_bytes

    @property
    def keygen_coin_bytes(self) -> int:
        return self.secret_bytes + self.seed_se_bytes + SEED_A_BYTES

    @property
    def encaps_coin_bytes(self) -> int:
        return self.secret_bytes + self.salt_bytes

    def with_generator(self, generator: Generator | None) -> "Variant":
        return replace(self, generator=generator or self.generator)

    def shrunk(self, n: int) -> "Variant":
        """This variant with a smaller n, a multiple of 16: quick to simulate, and insecure."""
        return replace(self, n=n)


_NOISE_640 = (4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766)
_NOISE_976 = (5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766)
_NOISE_1344 = (9142, 23462, 30338, 32361, 32725, 32765)
_LEVELS = (
    Variant(640, log_q=15, message_bits=2, hash_rate=SHAKE128_RATE, noise_table=_NOISE_640),
    Variant(976, log_q=16, message_bits=3, hash_rate=SHAKE256_RATE, noise_table=_NOISE_976),
    Variant(1344, log_q=16, message_bits=4, hash_rate=SHAKE256_RATE, noise_table=_NOISE_1344),
)

VARIANTS = tuple(
    replace(level, generator=generator, salted=salted)
    for salted in (True, False)
    for level in _LEVELS
    for generator in STANDARD_GENERATORS
)
DEFAULT_VARIANT = VARIANTS[0]


def find_variant(name: str) -> Variant:
    """The variant called `name`, in any letter case."""
    for variant in VARIANTS:
        if variant.name.casefold() == name.strip().casefold():
            return variant
    raise InputError(
        f"unknown variant {name!r}: expected FrodoKEM or eFrodoKEM, then 640, 976 or 1344, "
        f"then SHAKE or AES, as in {DEFAULT_VARIANT.name}"
    )
