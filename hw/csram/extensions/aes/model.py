"""Behaviour of the AES engine."""

from typing import Literal

from Crypto.Cipher import AES


class Engine:
    def __init__(self) -> None:
        self.aeskey(bytes(16))

    def aeskey(self, source: bytes) -> None:
        self._cipher = AES.new(source, AES.MODE_ECB)

    def aesctr(self, source: bytes, dest_bytes: int, imm: int) -> bytes:
        order: Literal["big", "little"] = "big" if imm >> 12 else "little"
        start, step = int.from_bytes(source, order), (imm & 0xFF) * 256 ** (imm >> 8 & 15)
        counters = ((start + i * step) % 2**128 for i in range(dest_bytes // 16 + 1))
        blocks = b"".join(counter.to_bytes(16, order) for counter in counters)
        return self._cipher.encrypt(blocks)[:dest_bytes]
