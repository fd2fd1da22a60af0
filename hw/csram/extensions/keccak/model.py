"""Behaviour of the Keccak sponge, after FIPS 202."""

import numpy as np
from numpy.typing import NDArray

State = NDArray[np.uint64]  # indexed [y, x]


def _rotations() -> State:
    offsets, (x, y) = np.zeros((5, 5), np.uint64), (1, 0)
    for t in range(24):
        offsets[y, x] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def _round_constants() -> list[np.uint64]:
    powers = [1]  # of v, modulo v^8 + v^6 + v^5 + v^4 + 1
    while len(powers) < 7 * 24:
        powers.append(powers[-1] << 1 ^ (powers[-1] >> 7) * 0x171)
    return [
        np.uint64(sum((powers[7 * r + j] & 1) << (2**j - 1) for j in range(7))) for r in range(24)
    ]


_ROTATIONS, _CONSTANTS = _rotations(), _round_constants()
_Y, _X = np.indices((5, 5))
_PREVIOUS, _NEXT, _AFTER_NEXT = ((np.arange(5) + step) % 5 for step in (-1, 1, 2))


def _rotate(lanes: State, amount: State | int) -> State:
    return lanes << amount | lanes >> (64 - amount) % 64


def _permute(state: bytes) -> bytes:
    a = np.frombuffer(state, "<u8").reshape(5, 5)
    for constant in _CONSTANTS:
        parity = np.bitwise_xor.reduce(a)
        moved = np.empty_like(a)
        mixed = a ^ parity[_PREVIOUS] ^ _rotate(parity[_NEXT], 1)
        moved[(2 * _X + 3 * _Y) % 5, _Y] = _rotate(mixed, _ROTATIONS)
        a = moved ^ (~moved[:, _NEXT] & moved[:, _AFTER_NEXT])
        a[0, 0] ^= constant
    return a.tobytes()


class Engine:
    def __init__(self) -> None:
        self.sponge(21 << 8 | 0x1F)  # SHAKE128

    def sponge(self, imm: int) -> None:
        self._rate, self._padding = 8 * (imm >> 8), imm & 0xFF
        self._restart()

    def absorb(self, source: bytes) -> None:
        if self._squeezing:
            self._restart()
        for byte in source:
            self._state[self._advance()] ^= byte

    def squeeze(self, dest_bytes: int) -> bytes:
        if not self._squeezing:
            self._state[self._advance()] ^= self._padding
            self._state[self._rate - 1] ^= 0x80
            self._position, self._squeezing = self._rate, True
        return bytes(self._state[self._advance()] for _ in range(dest_bytes))

    def hash(self, source: bytes, dest_bytes: int) -> bytes:
        self._restart()
        self.absorb(source)
        return self.squeeze(dest_bytes)

    def _restart(self) -> None:
        self._state, self._position, self._squeezing = bytearray(200), 0, False

    def _advance(self) -> int:
        """The index of the next byte of the rate, after a permutation if the rate is used up."""
        if self._position == self._rate:
            self._state[:], self._position = _permute(bytes(self._state)), 0
        self._position += 1
        return self._position - 1
