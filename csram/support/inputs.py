"""Opens every file that a user gives, within its kind's limit in docs/reference/files.md."""

import os
import stat
from enum import Enum
from pathlib import Path

from csram.support.errors import InputError

_CHUNK_BYTES = 1 << 20


class Limit(Enum):
    """A kind of file, and the most MiB that it may hold."""

    TOML = "a TOML file", 1
    KEY = "a key or a ciphertext", 1
    RESPONSE = "a response file", 1
    SCRIPT = "a linker script", 16
    EXTENSION = "an extension's model or RTL", 64
    SOURCE = "a source", 256
    RANDOM = "a file of random bytes", 256
    RESULT = "a result", 256
    ARRAY = "a .npy file", 512
    ELF = "an ELF file", 512
    LIBERTY = "a Liberty file", 1024

    def __init__(self, noun: str, mebibytes: int) -> None:
        self.noun, self.mebibytes = noun, mebibytes

    @property
    def most_bytes(self) -> int:
        return self.mebibytes << 20

    def refusal(self, path: Path, finding: str) -> InputError:
        return InputError(f"{path} {finding}; the limit for {self.noun} is {self.mebibytes:,} MiB")


def _status(path: Path, limit: Limit) -> os.stat_result:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if status.st_size > limit.most_bytes:
        raise limit.refusal(path, f"has {status.st_size:,} bytes")
    return status


def require_file(path: Path, limit: Limit) -> None:
    """For a file that a tool reads, or that is read twice, and so cannot be a pipe."""
    if not stat.S_ISREG(_status(path, limit).st_mode):
        raise InputError(f"{path} is a folder, a pipe or a device; {limit.noun} must be a file")


def read_input(path: Path, limit: Limit) -> bytes:
    """A file or a pipe. A pipe has no size to ask for, so it is read up to the limit."""
    mode = _status(path, limit).st_mode
    chunks, size = [], 0
    try:
        with path.open("rb") as file:
            is_device = (stat.S_ISCHR(mode) or stat.S_ISBLK(mode)) and not file.isatty()
            while chunk := file.read(_CHUNK_BYTES):
                if is_device:  # /dev/null gives no chunk, and counts as an empty file
                    raise limit.refusal(path, "is a device, which may never end")
                if (size := size + len(chunk)) > limit.most_bytes:
                    raise limit.refusal(path, "gives too many bytes")
                chunks.append(chunk)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return b"".join(chunks)


def one_line(text: object, most: int = 200) -> str:
    """Text from a file, or a parser's complaint about it, made fit for a message."""
    whole = str(text)
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in whole[:most])
    return shown + "..." * (len(whole) > most)
