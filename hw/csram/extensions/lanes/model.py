"""Behaviour of the lane instructions. Choosing and summing lanes are traits in the table."""

from csram.isa.lanes import Lanes


def splat(b: Lanes) -> Lanes:
    return b
