"""Montgomery multiplication modulo 3329, on signed 16-bit lanes."""

from csram.isa.lanes import signed

Q = 3329


def montmul(a, b):
    product = signed(a, 16) * signed(b, 16)
    t = signed(product * pow(Q, -1, 2**16) % 2**16, 16)
    return (product - t * Q) // 2**16
