"""Behaviour of the 8-bit multiplies."""

from csram.isa.lanes import Lanes, signed


def mullo(a: Lanes, b: Lanes) -> Lanes:
    return a * b


def mulhi(a: Lanes, b: Lanes) -> Lanes:
    return (signed(a, 8) * signed(b, 8)) >> 8
