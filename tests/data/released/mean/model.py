"""What each instruction computes: one function for each entry of extension.toml.

A function asks by name for any of `a`, `b`, `register`, `imm`, `width` and `lanes`. A line is a
numpy array of unsigned lanes, held in 64 bits; the result wraps to the lane width.
"""


def average(a, b):
    return (a + b + 1) >> 1
