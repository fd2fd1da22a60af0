"""Behaviour of the xoshiro128** engine."""

from csram.model.generators import Xoshiro


class Engine:
    def __init__(self) -> None:
        self.xoseed(bytes(16))

    def xoseed(self, source: bytes) -> None:
        self._stream = Xoshiro(source)

    def xoshiro(self, dest_bytes: int) -> bytes:
        return self._stream.read(dest_bytes)
