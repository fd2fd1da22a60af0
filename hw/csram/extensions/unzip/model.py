"""Behaviour of the instructions that undo an interleaving."""

import numpy as np

from csram.isa.lanes import Lanes


def unziplo(a: Lanes, b: Lanes) -> Lanes:
    return np.concatenate((a[0::2], b[0::2]))


def unziphi(a: Lanes, b: Lanes) -> Lanes:
    return np.concatenate((a[1::2], b[1::2]))
