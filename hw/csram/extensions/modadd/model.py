"""Behaviour of modular addition and subtraction."""

from csram.isa.lanes import Lanes


def addmod(a: Lanes, b: Lanes, modulus16: int) -> Lanes:
    return a + b - modulus16 * (a + b >= modulus16)


def submod(a: Lanes, b: Lanes, modulus16: int) -> Lanes:
    return a - b + modulus16 * (a < b)
