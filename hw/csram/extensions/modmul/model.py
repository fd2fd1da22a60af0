"""Behaviour of Montgomery multiplication."""

from csram.isa.lanes import Lanes


class Unit:
    def mulredc(self, a: Lanes, b: Lanes, width: int, modulus16: int) -> Lanes:
        q, r = modulus16 | 1, 1 << width
        quotient = (a * b + a * b * pow(-q, -1, r) % r * q) // r
        return quotient - q * (quotient >= q)
