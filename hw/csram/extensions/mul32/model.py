"""Behaviour of the 32-bit multiplies."""

from csram.isa.lanes import Lanes, signed


def mullo(a: Lanes, b: Lanes) -> Lanes:
    return signed(a, 32) * signed(b, 32)


def mulhi(a: Lanes, b: Lanes) -> Lanes:
    return (signed(a, 32) * signed(b, 32)) >> 32
