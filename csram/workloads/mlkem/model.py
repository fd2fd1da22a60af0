"""ML-KEM in numpy: what every run of the firmware is checked against. Not constant-time.

The last axis of an array is a polynomial. Algorithms have their numbers in FIPS 203.
"""

import hashlib
from itertools import count

import numpy as np
from numpy.typing import NDArray

from csram.workloads.kem.scheme import split
from csram.workloads.mlkem.variants import ETA2, SEED_BYTES, N, Q, Variant

Polys = NDArray[np.int64]

XOF_BLOCK_BYTES = 168
_ZETA = 17
# Pair i of a transform is the remainder by X^2 - gamma[i]. So the NTT evaluates the even and the
# odd coefficients at every gamma, which one matrix does with none of the firmware's butterflies.
_GAMMAS = [pow(_ZETA, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(N // 2)]
_FORWARD = np.array([[pow(gamma, j, Q) for j in range(N // 2)] for gamma in _GAMMAS])
# gamma^-j is -gamma^(128 - j), and 1 for j = 0.
_INVERSE = np.vstack([_FORWARD[:, 0], -_FORWARD.T[:0:-1]]) * pow(N // 2, -1, Q) % Q


def keygen(variant: Variant, coins: bytes) -> tuple[bytes, bytes]:
    """Algorithm 16, ML-KEM.KeyGen_internal: ek and dk, from d || z."""
    d, z = split(coins, SEED_BYTES)
    return keys_from_seeds(variant, *g(d + bytes([variant.k])), z)


def keys_from_seeds(variant: Variant, rho: bytes, sigma: bytes, z: bytes) -> tuple[bytes, bytes]:
    """Algorithm 13, K-PKE.KeyGen, from its step 2 on; then the rest of algorithm 16."""
    s, e = np.split(ntt(noise(sigma, variant.eta1, range(2 * variant.k))), 2)
    ek = encode((dot(matrix(variant, rho), s) + e) % Q, 12) + rho
    return ek, encode(s, 12) + ek + h(ek) + z


def encaps(variant: Variant, ek: bytes, m: bytes) -> tuple[bytes, bytes]:
    """Algorithm 17, ML-KEM.Encaps_internal: the ciphertext and the shared key."""
    key, r = g(m + h(ek))
    return encrypt(variant, ek, m, r), key


def decaps(variant: Variant, dk: bytes, c: bytes) -> bytes:
    """Algorithm 18, ML-KEM.Decaps_internal. An invalid ciphertext gives the rejection key."""
    dk_pke, ek, digest, _ = split_secret_key(variant, dk)
    m = decrypt(variant, dk_pke, c)
    key, r = g(m + digest)
    return key if encrypt(variant, ek, m, r) == c else rejection_secret(variant, dk, c)


def encrypt(variant: Variant, ek: bytes, m: bytes, r: bytes) -> bytes:
    """Algorithm 14, K-PKE.Encrypt."""
    k = variant.k
    t, rho = split(ek, variant.vector_bytes)
    y = ntt(noise(r, variant.eta1, range(k)))
    errors = noise(r, ETA2, range(k, 2 * k + 1))
    u = inverse_ntt(dot(matrix(variant, rho).swapaxes(0, 1), y)) + errors[:k]
    v = inverse_ntt(dot(decode(t, 12), y)) + errors[k] + decompress(m, 1)
    return compress(u, variant.du) + compress(v, variant.dv)


def decrypt(variant: Variant, dk_pke: bytes, c: bytes) -> bytes:
    """Algorithm 15, K-PKE.Decrypt."""
    c1, c2 = split(c, variant.c1_bytes)
    product = dot(decode(dk_pke, 12), ntt(decompress(c1, variant.du)))
    return compress(decompress(c2, variant.dv) - inverse_ntt(product), 1)


def split_secret_key(variant: Variant, dk: bytes) -> list[bytes]:
    """dk_pke, ek, H(ek) and z."""
    return split(dk, variant.vector_bytes, variant.pk_bytes, SEED_BYTES)


def public_key_in(variant: Variant, dk: bytes) -> bytes:
    return split_secret_key(variant, dk)[1]


def rejection_secret(variant: Variant, dk: bytes, c: bytes) -> bytes:
    """J(z || c)."""
    return hashlib.shake_256(split_secret_key(variant, dk)[3] + c).digest(SEED_BYTES)


def h(data: bytes) -> bytes:
    return hashlib.sha3_256(data).digest()


def g(data: bytes) -> tuple[bytes, bytes]:
    digest = hashlib.sha3_512(data).digest()
    return digest[:SEED_BYTES], digest[SEED_BYTES:]


def matrix(variant: Variant, rho: bytes) -> Polys:
    indices = range(variant.k)
    return np.array([[sample_ntt(rho + bytes([j, i]))[0] for j in indices] for i in indices])


def sample_ntt(seed: bytes) -> tuple[Polys, int]:
    """Algorithm 7, SampleNTT. Also returns the number of blocks of the XOF that it took."""
    for blocks in count(3):  # two hold too few numbers
        candidates = _numbers(hashlib.shake_128(seed).digest(blocks * XOF_BLOCK_BYTES), 12)
        if len(kept := candidates[candidates < Q]) >= N:
            break
    return kept[:N], blocks


def noise(seed: bytes, eta: int, counters: range) -> Polys:
    """Algorithm 8, SamplePolyCBD, on the PRF's output for each counter."""
    bits = _numbers(b"".join(prf(seed, eta, counter) for counter in counters), 1)
    sums: Polys = bits.reshape(-1, N, 2, eta).sum(axis=-1)
    return sums[..., 0] - sums[..., 1]


def prf(seed: bytes, eta: int, counter: int) -> bytes:
    return hashlib.shake_256(seed + bytes([counter])).digest(64 * eta)


def ntt(f: Polys) -> Polys:
    """Algorithm 9."""
    return _transformed(_FORWARD, f)


def inverse_ntt(f: Polys) -> Polys:
    """Algorithm 10."""
    return _transformed(_INVERSE, f)


def _transformed(transform: Polys, f: Polys) -> Polys:
    pairs: Polys = transform @ f.reshape(-1, N // 2, 2) % Q
    return pairs.reshape(f.shape)


def dot(rows: Polys, vector: Polys) -> Polys:
    """Algorithms 11 and 12, MultiplyNTTs, summed along each row."""
    a0, a1, b0, b1 = rows[..., 0::2], rows[..., 1::2], vector[..., 0::2], vector[..., 1::2]
    pairs = np.stack([a0 * b0 + a1 * b1 * np.array(_GAMMAS), a0 * b1 + a1 * b0], axis=-1)
    sums: Polys = pairs.reshape(rows.shape).sum(axis=-2)
    return sums % Q


def compress(f: Polys, bits: int) -> bytes:
    """Compress, then ByteEncode."""
    return encode(((f % Q << bits) + Q // 2) // Q % (1 << bits), bits)


def decompress(data: bytes, bits: int) -> Polys:
    """ByteDecode, then Decompress."""
    return (decode(data, bits) * Q + (1 << bits - 1)) >> bits


def encode(f: Polys, bits: int) -> bytes:
    """Algorithm 5, ByteEncode."""
    return np.packbits(f.reshape(-1, 1) >> np.arange(bits) & 1, bitorder="little").tobytes()


def decode(data: bytes, bits: int) -> Polys:
    """Algorithm 6, ByteDecode, without its reduction mod q. `dot` reduces later."""
    return _numbers(data, bits).reshape(-1, N)


def _numbers(data: bytes, bits: int) -> Polys:
    stream = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return stream.reshape(-1, bits) @ (1 << np.arange(bits))
