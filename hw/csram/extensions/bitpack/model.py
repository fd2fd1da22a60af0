"""Behaviour of the bit packer."""

import numpy as np


class Engine:
    def pack(self, source: bytes, dest_bytes: int, imm: int) -> bytes:
        lanes = np.frombuffer(source + bytes(len(source) % 2), "<u2")
        bits = lanes[:, None] >> np.arange(imm)[::-1] & 1
        return np.packbits(bits).tobytes().ljust(dest_bytes, b"\0")[:dest_bytes]

    def unpack(self, source: bytes, dest_bytes: int, imm: int) -> bytes:
        count = (dest_bytes + 1) // 2
        bits = np.unpackbits(np.frombuffer(source.ljust(2 * count, b"\0"), np.uint8))
        lanes = bits[: count * imm].reshape(count, imm) @ (1 << np.arange(imm)[::-1])
        return bytes(lanes.astype("<u2").tobytes()[:dest_bytes])
