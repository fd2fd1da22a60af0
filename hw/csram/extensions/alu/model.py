"""Behaviour of the logic, shift, copy and addition instructions."""

import numpy as np

from csram.isa.lanes import Lanes, signed


def copy(a: Lanes) -> Lanes:
    return a


def bcast(imm: int) -> int:
    return imm


def not_(a: Lanes) -> Lanes:
    return ~a


def and_(a: Lanes, b: Lanes) -> Lanes:
    return a & b


def or_(a: Lanes, b: Lanes) -> Lanes:
    return a | b


def xor(a: Lanes, b: Lanes) -> Lanes:
    return a ^ b


def nand(a: Lanes, b: Lanes) -> Lanes:
    return ~(a & b)


def nor(a: Lanes, b: Lanes) -> Lanes:
    return ~(a | b)


def xnor(a: Lanes, b: Lanes) -> Lanes:
    return ~(a ^ b)


def slli(a: Lanes, imm: int, width: int) -> Lanes:
    return a << imm if imm < width else np.zeros_like(a)


def srli(a: Lanes, imm: int, width: int) -> Lanes:
    return a >> imm if imm < width else np.zeros_like(a)


def add(a: Lanes, b: Lanes) -> Lanes:
    return a + b


def sub(a: Lanes, b: Lanes) -> Lanes:
    return a - b


def abs_(a: Lanes, width: int) -> Lanes:
    return np.abs(signed(a, width))


def cmp(a: Lanes, b: Lanes, width: int) -> Lanes:
    return np.where(signed(a, width) > signed(b, width), -1, 0)
