"""Behaviour of the sampling instructions."""

import numpy as np

from csram.isa.lanes import Lanes


def rank(a: Lanes, b: Lanes) -> Lanes:
    return a > b


def cneg(a: Lanes, b: Lanes) -> Lanes:
    return np.where(b & 1, -a, a)
