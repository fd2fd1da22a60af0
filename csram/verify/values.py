"""Random values that favour the corners: signs, carries, and the ends of ranges."""

from random import Random

import numpy as np

_CORNER_BYTES = (0x00, 0x01, 0x7F, 0x80, 0x81, 0xFE, 0xFF)
_CORNER_WORDS = (0, 1, 0x7FFF_FFFF, 0x8000_0000, 0x8000_0001, 0xFFFF_FFFF)
_CORNER_HALVES = (0, 1, 0x00FF, 0x7FFF, 0x8000, 0x8001, 0xFFFF)


def corner_bytes(random: Random, size: int) -> bytes:
    """Words that are random, or made of 8-, 16- or 32-bit corners; some fill 128 bytes."""
    generator = np.random.default_rng(random.getrandbits(64))
    uniform = np.frombuffer(generator.bytes(size), "<u4")
    kinds = [
        generator.choice(np.array(_CORNER_BYTES, "u1"), size).view("<u4"),
        generator.choice(np.array(_CORNER_HALVES, "<u2"), size // 2).view("<u4"),
        generator.choice(np.array(_CORNER_WORDS, "<u4"), size // 4),
        *[uniform] * 4,
    ]
    words = np.choose(generator.integers(len(kinds), size=size // 4), kinds).reshape(-1, 32)
    flat = generator.random(len(words)) < 0.05
    words[flat] = words[flat, :1]
    return words.astype("<u4").tobytes()


def number(random: Random, least: int, most: int) -> int:
    """An end of the range, a small value, one next to a power of two, or any."""
    kind = random.randrange(8)
    if kind == 0:
        return random.choice((least, most))
    if kind < 4:
        return min(least + random.randrange(random.choice((9, 33, 260))), most)
    if kind < 6:
        power = random.randrange(random.choice((6, 11, most.bit_length() + 1)))
        near = (1 << power) + random.choice((-1, 0, 0, 1))
        return min(max(near, least), most)
    return random.randint(least, most)
