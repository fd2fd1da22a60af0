"""FrodoKEM in numpy: what every run of the firmware is checked against. Not constant-time.

Matrices are uint16 and wrap, which is exact mod q because q divides 2^16.
"""

import hashlib
from functools import cache, lru_cache

import numpy as np
from Crypto.Cipher import AES
from numpy.typing import NDArray

from csram.model.generators import Trivium, Xoshiro
from csram.workloads.frodo.variants import NBAR, SEED_A_BYTES, SHAKE128_RATE, Variant
from csram.workloads.kem.scheme import split

Matrix = NDArray[np.uint16]

KEYGEN_SEPARATOR = b"\x5f"
ENCRYPT_SEPARATOR = b"\x96"


def keygen(variant: Variant, coins: bytes) -> tuple[bytes, bytes]:
    """The public and the secret key."""
    s, seed_se, z = split(coins, variant.secret_bytes, variant.seed_se_bytes)
    seed_a = hash_bytes(variant, z, SEED_A_BYTES)
    st, e = np.split(noise(variant, KEYGEN_SEPARATOR + seed_se, 2 * NBAR * variant.n), 2)
    b = np.einsum("ij,kj->ik", generate_a(variant, seed_a), st.reshape(NBAR, -1))
    pk = seed_a + pack(variant, b + e.reshape(-1, NBAR))
    return pk, s + pk + st.astype("<u2").tobytes() + hash_bytes(variant, pk)


def encaps(variant: Variant, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
    """The ciphertext and the shared secret."""
    u, salt = split(coins, variant.secret_bytes)
    ct, k = encrypt(variant, pk, hash_bytes(variant, pk), u, salt)
    return ct, hash_bytes(variant, ct + k)


def decaps(variant: Variant, sk: bytes, ct: bytes) -> bytes:
    """The shared secret, or for a ciphertext that is not valid the implicit-rejection secret."""
    s, pk, st, pkh = split_secret_key(variant, sk)
    c1, c2, salt = split(ct, variant.c1_bytes, variant.c2_bytes)
    product = unpack(variant, c1).reshape(NBAR, -1) @ words(st).reshape(NBAR, -1).T
    u = decode(variant, unpack(variant, c2) - product.ravel())
    again, k = encrypt(variant, pk, pkh, u, salt)
    return hash_bytes(variant, ct + (k if again == ct else s))


def encrypt(variant: Variant, pk: bytes, pkh: bytes, u: bytes, salt: bytes) -> tuple[bytes, bytes]:
    """The ciphertext of the message u, and the key k."""
    derived = hash_bytes(variant, pkh + u + salt, variant.seed_se_bytes + variant.secret_bytes)
    seed_se, k = split(derived, variant.seed_se_bytes)
    large = NBAR * variant.n
    samples = noise(variant, ENCRYPT_SEPARATOR + seed_se, 2 * large + NBAR * NBAR)
    s, e1, e2 = (part.reshape(NBAR, -1) for part in np.split(samples, [large, 2 * large]))
    seed_a, b = split(pk, SEED_A_BYTES)
    b_prime = np.einsum("ki,ij->kj", s, generate_a(variant, seed_a)) + e1
    v = s @ unpack(variant, b).reshape(-1, NBAR) + e2
    return pack(variant, b_prime) + pack(variant, v.ravel() + encode(variant, u)) + salt, k


def split_secret_key(variant: Variant, sk: bytes) -> list[bytes]:
    """s, pk, the bytes of S transposed, and pkh."""
    return split(sk, variant.secret_bytes, variant.pk_bytes, 2 * NBAR * variant.n)


def public_key_in(variant: Variant, sk: bytes) -> bytes:
    return split_secret_key(variant, sk)[1]


def rejection_secret(variant: Variant, sk: bytes, ct: bytes) -> bytes:
    return hash_bytes(variant, ct + split_secret_key(variant, sk)[0])


def words(data: bytes) -> Matrix:
    return np.frombuffer(data, "<u2")


def hash_bytes(variant: Variant, data: bytes, length: int | None = None) -> bytes:
    """H. The default length is that of the shared secret."""
    shake = hashlib.shake_128 if variant.hash_rate == SHAKE128_RATE else hashlib.shake_256
    return shake(data).digest(variant.secret_bytes if length is None else length)


@lru_cache(maxsize=1)  # the three operations on one key share it
def generate_a(variant: Variant, seed_a: bytes) -> Matrix:
    n = variant.n
    if variant.generator == "AES":
        stream = AES.new(seed_a, AES.MODE_ECB).encrypt(_aes_plaintext(n))
    elif variant.generator == "xoshiro":
        stream = Xoshiro(seed_a).read(2 * n * n)
    elif variant.generator == "trivium":
        stream = Trivium(seed_a + bytes(4)).read(2 * n * n)
    else:
        rows = (hashlib.shake_128(i.to_bytes(2, "little") + seed_a) for i in range(n))
        stream = b"".join(row.digest(2 * n) for row in rows)
    return words(stream).reshape(n, n)


@lru_cache(maxsize=1)
def _aes_plaintext(n: int) -> bytes:
    blocks = np.zeros((n, n // 8, 8), "<u2")
    blocks[:, :, 0] = np.arange(n)[:, None]
    blocks[:, :, 1] = np.arange(0, n, 8)
    return blocks.tobytes()


def noise(variant: Variant, seed: bytes, count: int) -> Matrix:
    return sample(variant, words(hash_bytes(variant, seed, 2 * count)))


def sample(variant: Variant, random_words: Matrix) -> Matrix:
    return _sample_of_every_word(variant.noise_table)[random_words]


@cache
def _sample_of_every_word(noise_table: tuple[int, ...]) -> Matrix:
    word = np.arange(1 << 16)
    magnitude = np.searchsorted(noise_table, word >> 1)
    return np.where(word & 1, -magnitude, magnitude).astype(np.uint16)


def encode(variant: Variant, u: bytes) -> Matrix:
    bits = np.unpackbits(np.frombuffer(u, np.uint8), bitorder="little")
    values = np.packbits(bits.reshape(-1, variant.message_bits), axis=1, bitorder="little")
    step = 1 << (variant.log_q - variant.message_bits)
    return values.ravel().astype(np.uint16) * np.uint16(step)


def decode(variant: Variant, m: Matrix) -> bytes:
    shift = variant.log_q - variant.message_bits
    values = ((m + (1 << (shift - 1))) >> shift).astype(np.uint8).reshape(-1, 1)
    bits = np.unpackbits(values, axis=1, count=variant.message_bits, bitorder="little")
    return np.packbits(bits, bitorder="little").tobytes()


def pack(variant: Variant, matrix: Matrix) -> bytes:
    bits = np.unpackbits(matrix.ravel().astype(">u2").view(np.uint8)).reshape(-1, 16)
    return np.packbits(bits[:, 16 - variant.log_q :]).tobytes()


def unpack(variant: Variant, data: bytes) -> Matrix:
    bits = np.unpackbits(np.frombuffer(data, np.uint8)).reshape(-1, variant.log_q)
    padded = np.pad(bits, ((0, 0), (16 - variant.log_q, 0)))
    return np.packbits(padded).view(">u2").astype(np.uint16)
