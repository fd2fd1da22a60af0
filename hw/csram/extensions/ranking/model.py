"""Behaviour of the ranking instructions."""

import numpy as np

from csram.isa.lanes import Lanes, grouped


def rankall(a: Lanes, b: Lanes) -> Lanes:
    below: Lanes = (grouped(a)[:, :, np.newaxis] > grouped(b)[:, np.newaxis, :]).sum(axis=2)
    return below.ravel()


def rankneg(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a & 1, -1, 1) * rankall(a, b)
