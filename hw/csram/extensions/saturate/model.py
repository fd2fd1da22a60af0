"""Behaviour of the saturating instructions."""

import numpy as np

from csram.isa.lanes import Lanes, signed


def _saturated(values: Lanes, width: int) -> Lanes:
    limit = 1 << (width - 1)
    return np.clip(values, -limit, limit - 1)


def addsat(a: Lanes, b: Lanes, width: int) -> Lanes:
    return _saturated(signed(a, width) + signed(b, width), width)


def subsat(a: Lanes, b: Lanes, width: int) -> Lanes:
    return _saturated(signed(a, width) - signed(b, width), width)


def narrow(a: Lanes, b: Lanes, width: int) -> Lanes:
    halves = np.concatenate((a, b))
    return _saturated(signed(halves[0::2] | halves[1::2] << width, 2 * width), width)
