"""The coins of NIST's known-answer tests, from its AES-256 CTR_DRBG. For tests only."""

from dataclasses import dataclass
from functools import cache

from Crypto.Cipher import AES
from Crypto.Util.strxor import strxor

from csram.workloads.kem.scheme import Parameters

RECORDS = 100
SEED_BYTES = 48


class NistGenerator:
    """CTR_DRBG of SP 800-90A, with no derivation function, personalisation or reseeding."""

    def __init__(self, seed: bytes) -> None:
        self._key, self._counter = bytes(32), 0
        self._update(seed)

    def random_bytes(self, length: int) -> bytes:
        output = self._stream(length)
        self._update(bytes(SEED_BYTES))
        return output

    def _stream(self, length: int) -> bytes:
        first = (self._counter + 1) % 2**128
        self._counter += -(-length // AES.block_size)
        cipher = AES.new(self._key, AES.MODE_CTR, nonce=b"", initial_value=first)
        return cipher.encrypt(bytes(length))

    def _update(self, data: bytes) -> None:
        state = strxor(self._stream(SEED_BYTES), data)
        self._key, self._counter = state[:32], int.from_bytes(state[32:], "big")


@dataclass(frozen=True)
class Coins:
    """What `randombytes` returns to each operation."""

    keygen: bytes
    encaps: bytes


@cache
def record_seeds(count: int = RECORDS) -> tuple[bytes, ...]:
    """The seed of each record, the same for every variant."""
    generator = NistGenerator(bytes(range(SEED_BYTES)))
    return tuple(generator.random_bytes(SEED_BYTES) for _ in range(count))


def record_coins(variant: Parameters, record: int = 0) -> Coins:
    generator = NistGenerator(record_seeds(record + 1)[record])
    keygen = generator.random_bytes(variant.keygen_coin_bytes)
    return Coins(keygen, generator.random_bytes(variant.encaps_coin_bytes))
