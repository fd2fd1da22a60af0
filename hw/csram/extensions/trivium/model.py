"""Behaviour of the Trivium engine."""

from csram.model.generators import Trivium


class Engine:
    _stream: Trivium | None = None

    def trivkey(self, source: bytes) -> None:
        self._stream = Trivium(source)

    def trivium(self, dest_bytes: int) -> bytes:
        return self._stream.read(dest_bytes) if self._stream else bytes(dest_bytes)
