"""Behaviour of the arithmetic shifts."""

from csram.isa.lanes import Lanes, signed


def srai(a: Lanes, imm: int, width: int) -> Lanes:
    return signed(a, width) >> min(imm, width - 1)
