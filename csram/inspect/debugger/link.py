"""The socket to gdb, and the framing of its packets."""

import re
import select
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from csram.support.errors import InputError, stop_if_interrupted

HOST = "127.0.0.1"
PACKET_BYTES = 0x4000
_PACKET = re.compile(rb"\$([^$#]*)#(..)", re.DOTALL)
_CTRL_C = b"\x03"
_WAKE_SECONDS = 0.1  # to notice Ctrl-C in our own terminal
_KEEP_ALIVE_SECONDS = 0.5  # gdb gives a reply two seconds


def _checksum(data: bytes) -> bytes:
    return b"%02x" % (sum(data) % 256)


def _await(readable: socket.socket) -> None:
    while not select.select([readable], [], [], _WAKE_SECONDS)[0]:
        stop_if_interrupted()


class Link:
    """Holds its port from the start, and then serves one connection."""

    def __init__(self, port: int) -> None:
        if isinstance(port, bool) or not isinstance(port, int) or not 0 <= port <= 65535:
            raise InputError(f"--gdb takes a port from 0 to 65535, not {port!r}")
        self._socket = socket.socket()
        self._received, self._sent = b"", b""
        self._last_heard = 0.0
        self.acknowledges, self.closed, self.interrupted = True, False, False
        self.port = port
        try:
            self._socket.bind((HOST, port))  # with reuse, another run could bind it too
        except OSError:
            with self._reusing():  # it may only be that of a run that has just ended
                self._socket.bind((HOST, port))
        self.port = self._socket.getsockname()[1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _reusing(self) -> Iterator[None]:
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        try:
            yield
        except OSError as error:
            self.close()
            raise InputError(
                f"--gdb cannot use port {self.port} of {HOST}: {error.strerror};"
                " --gdb 0 picks a free one"
            ) from None

    def listen(self) -> None:
        """Not before we can answer: gdb tries a refused connection again, but not a silent one."""
        with self._reusing():
            self._socket.listen(1)

    def accept(self) -> None:
        _await(self._socket)
        with self._socket as listener:
            self._socket, _ = listener.accept()
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def close(self) -> None:
        self.closed = True
        self._socket.close()

    def _write(self, data: bytes) -> None:
        with suppress(OSError):  # the next read finds that gdb has gone
            self._socket.sendall(data)

    def _read(self) -> None:
        try:
            data = self._socket.recv(PACKET_BYTES)
        except OSError:
            data = b""
        self.closed |= not data
        self._received = (self._received + data)[-4 * PACKET_BYTES :]

    def _take_signals(self) -> None:
        """Those are the single bytes between packets."""
        between, start, rest = self._received.partition(b"$")
        self._received = start + rest
        self.interrupted |= _CTRL_C in between
        if b"-" in between and self.acknowledges:
            self._write(self._sent)

    def receive(self) -> str | None:
        """Waits for a packet. None if gdb has gone."""
        while True:
            self._take_signals()
            if packet := _PACKET.search(self._received):
                self._received = self._received[packet.end() :]
                intact = packet[2].lower() == _checksum(packet[1])
                if self.acknowledges:
                    self._write(b"+" if intact else b"-")
                if intact:
                    self._last_heard = time.monotonic()
                    return packet[1].decode("latin-1")
            elif self.closed:
                return None
            else:
                _await(self._socket)
                self._read()

    def send(self, text: str) -> None:
        data = re.sub(rb"[#$}*]", lambda c: b"}%c" % (c[0][0] ^ 0x20), text.encode("latin-1"))
        self._sent = b"$" + data + b"#" + _checksum(data)
        self._write(self._sent)

    def print(self, text: str) -> None:
        """On gdb's console, while it waits for a stop or for a monitor command."""
        data = f"{text}\n".encode()
        for start in range(0, len(data), 256):
            self.send("O" + data[start : start + 256].hex())

    def wants_a_stop(self) -> bool:
        """Whether gdb has sent Ctrl-C, or has gone. It does not wait."""
        stop_if_interrupted()
        if not self.closed and select.select([self._socket], [], [], 0)[0]:
            self._read()
        self._take_signals()
        return self.interrupted or self.closed

    def keep_alive(self) -> None:
        """gdb ignores an unknown notification, but starts its timeout afresh."""
        if time.monotonic() - self._last_heard > _KEEP_ALIVE_SECONDS:
            self._last_heard = time.monotonic()
            self._write(b"%busy:#" + _checksum(b"busy:"))
