"""Behaviour of the widening dot product."""

import numpy as np

from csram.isa.lanes import Lanes, signed


def _signed_bytes(lanes: Lanes) -> Lanes:
    """A row of four for each lane."""
    return signed(lanes[:, np.newaxis] >> np.arange(0, 32, 8) & 0xFF, 8)


def qdot(a: Lanes, b: Lanes) -> Lanes:
    sums: Lanes = (_signed_bytes(a) * _signed_bytes(b)).sum(axis=1)
    return sums
