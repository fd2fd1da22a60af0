"""Behaviour of the test extension."""

import numpy as np


def select(a, b, register):
    return a & register | b & ~register


def total(a, b, register):
    return a + b + register


def turn(a, imm):
    return np.roll(a, -imm)
