"""Behaviour of the 8-bit and 32-bit interleaving instructions."""

import numpy as np

from csram.isa.lanes import Lanes


def ziplo(a: Lanes, b: Lanes) -> Lanes:
    return np.column_stack((a, b)).ravel()[: len(a)]


def ziphi(a: Lanes, b: Lanes) -> Lanes:
    return np.column_stack((a, b)).ravel()[len(a) :]
