"""Behaviour of the minimum and maximum."""

import numpy as np

from csram.isa.lanes import Lanes, signed


def min_(a: Lanes, b: Lanes, width: int) -> Lanes:
    return np.minimum(signed(a, width), signed(b, width))


def max_(a: Lanes, b: Lanes, width: int) -> Lanes:
    return np.maximum(signed(a, width), signed(b, width))


def minu(a: Lanes, b: Lanes) -> Lanes:
    return np.minimum(a, b)


def maxu(a: Lanes, b: Lanes) -> Lanes:
    return np.maximum(a, b)
