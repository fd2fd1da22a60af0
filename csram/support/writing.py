"""Writes the files that users name. Each is replaced whole, or left as it was."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from csram.support.errors import OutputError

_STANDARD_STREAMS = (1, 2)


@contextmanager
def naming(file: Path | str) -> Iterator[None]:
    """A failed write does not say to which file."""
    try:
        yield
    except BrokenPipeError:
        raise  # a reader such as `head` has had enough
    except OSError as error:
        raise OutputError(f"cannot write {file}: {error.strerror}") from None


def _standard_stream(file: Path) -> int | None:
    for descriptor in _STANDARD_STREAMS:
        with suppress(OSError):
            if os.path.samestat(file.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def is_stream(file: Path) -> bool:
    """A device, a pipe, or where our own output goes: it is written to, and never replaced."""
    special = file.exists() and not (file.is_file() or file.is_dir())
    return special or _standard_stream(file) is not None


@dataclass(frozen=True)
class Draft:
    """What is to become a file."""

    path: Path
    file: Path

    def finish(self) -> None:
        with naming(self.file):
            if is_stream(self.file):
                with self.path.open("rb") as source, writing(self.file) as stream:
                    shutil.copyfileobj(source, stream)
                return
            target = Path(os.path.realpath(self.file))  # a link is written through
            if target.exists():
                shutil.copymode(target, self.path)
            self.path.replace(target)


@contextmanager
def drafting(file: Path) -> Iterator[Draft]:
    """A draft lies on its file's disk. One that is not finished is thrown away."""
    with naming(file):
        beside = None if is_stream(file) else Path(os.path.realpath(file)).parent
        folder = tempfile.TemporaryDirectory(prefix=".csram-", dir=beside)
    with folder:
        yield Draft(Path(folder.name, file.name), file)


@contextmanager
def writing(file: Path) -> Iterator[BinaryIO]:
    with naming(file):
        if is_stream(file):
            # Opened again by its name, a redirected stream would lose what it has.
            shared = _standard_stream(file)
            with file.open("wb") if shared is None else os.fdopen(os.dup(shared), "wb") as stream:
                yield stream
            return
        with drafting(file) as draft:
            with draft.path.open("wb") as opened:
                yield opened
            draft.finish()


def write_file(file: Path, content: bytes | str) -> None:
    """Text is written as UTF-8."""
    with writing(file) as opened:
        opened.write(content.encode() if isinstance(content, str) else content)


def write_all(writers: Iterable[Callable[[], None]]) -> None:
    """One that fails does not stop the others."""
    failures = []
    for write in writers:
        try:
            write()
        except OutputError as error:
            failures.append(str(error))
    if failures:
        raise OutputError("; ".join(failures))


def salvage(writers: Iterable[Callable[[], None]], say: Callable[[str], None]) -> None:
    """Writes the files of a run that went wrong. A failure to write must not hide the run's own."""
    try:
        write_all(writers)
    except OutputError as error:
        say(str(error))
