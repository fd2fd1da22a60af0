"""Behaviour of the packer that takes the low bit first."""

import numpy as np

from csram.isa.lanes import low_first_fields


class Engine:
    def packlow16(self, source: bytes, dest_bytes: int, imm: int) -> bytes:
        bits = low_first_fields(source + b"\0", 16)[:, None] >> np.arange(imm) & 1
        return np.packbits(bits, bitorder="little").tobytes().ljust(dest_bytes, b"\0")[:dest_bytes]

    def unpacklow16(self, source: bytes, dest_bytes: int, imm: int) -> bytes:
        lanes = low_first_fields(source.ljust(dest_bytes + 1, b"\0"), imm)
        return bytes(lanes.astype("<u2").tobytes()[:dest_bytes])
