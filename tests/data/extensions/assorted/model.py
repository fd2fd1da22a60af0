import numpy as np


def mirror(a):
    return a[::-1]


def blend(a, b, register):
    return a & register | b & ~register


def add_small(a, imm):
    return a + imm


def ramp(imm, lanes, options):
    return imm + options["step"] * np.arange(lanes)


def distance(a, b):
    return abs(a - b)
