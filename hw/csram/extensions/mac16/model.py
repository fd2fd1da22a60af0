"""Behaviour of the 16-bit multiplies."""

from csram.isa.lanes import Lanes, signed


def mullo(a: Lanes, b: Lanes) -> Lanes:
    return a * b


def mulhi(a: Lanes, b: Lanes) -> Lanes:
    return (signed(a, 16) * signed(b, 16)) >> 16
