"""xoshiro128** and Trivium, for the model of the KEM and the models of their engines.

Both give whole 8-byte words: `read` drops what is left of the last one.
"""

import struct

_WORD32, _WORD64 = (1 << 32) - 1, (1 << 64) - 1


def _words_for(length: int) -> int:
    return -(-length // 8)


class Xoshiro:
    """xoshiro128** 1.1. The seed is the state, as four little-endian words."""

    def __init__(self, seed: bytes) -> None:
        self._state = struct.unpack("<4I", seed)

    def read(self, length: int) -> bytes:
        a, b, c, d = self._state
        outputs = []
        for _ in range(2 * _words_for(length)):
            scaled, mixed = 5 * b & _WORD32, b ^ d
            outputs.append((scaled << 7 | scaled >> 25) * 9 & _WORD32)
            a, b, c = a ^ mixed, a ^ b ^ c, a ^ c ^ b << 9 & _WORD32
            d = (mixed << 11 | mixed >> 21) & _WORD32
        self._state = a, b, c, d
        return struct.pack(f"<{len(outputs)}I", *outputs)[:length]


class Trivium:
    """In eSTREAM's bit order. The seed is 10 bytes of key, then 10 of IV.

    Each register has its oldest bit lowest. No tap reads a bit younger than 66 steps, so 64 steps
    go at once.
    """

    def __init__(self, seed: bytes) -> None:
        key, iv = (int.from_bytes(half, "little") for half in (seed[:10], seed[10:]))
        self._state = key << 13, iv << 4, 0b111
        self.read(1152 // 8)

    def read(self, length: int) -> bytes:
        a, b, c = self._state
        outputs = []
        for _ in range(_words_for(length)):
            from_a, from_b, from_c = a ^ a >> 27, b ^ b >> 15, c ^ c >> 45
            outputs.append((from_a ^ from_b ^ from_c) & _WORD64)
            a, b, c = (
                a >> 64 | ((from_c ^ (c >> 1 & c >> 2) ^ a >> 24) & _WORD64) << 29,
                b >> 64 | ((from_a ^ (a >> 1 & a >> 2) ^ b >> 6) & _WORD64) << 20,
                c >> 64 | ((from_b ^ (b >> 1 & b >> 2) ^ c >> 24) & _WORD64) << 47,
            )
        self._state = a, b, c
        return struct.pack(f"<{len(outputs)}Q", *outputs)[:length]
