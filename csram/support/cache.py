"""Builds each thing once, in a folder named by a hash of all that goes into it."""

import fcntl
import hashlib
import json
import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from csram.support.errors import InputError, stop_if_interrupted

Input = str | bytes | Path

# Written last, so that a folder left by a killed build is never mistaken for a result.
# It lists the folder's files, so that a damaged one is not either.
FINISHED = ".finished"
NAME_DIGITS = 20
_CLAIMS = ".csram-claims"


def cache_root() -> Path:
    return Path(os.environ.get("CSRAM_CACHE") or user_cache_path("csram")).resolve()


def _pieces(item: Input) -> Iterator[bytes]:
    if isinstance(item, bytes):
        yield item
    elif isinstance(item, str):
        yield item.encode(errors="surrogateescape")
    elif item.is_dir():
        for path in sorted(item.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield os.fsencode(path.relative_to(item))
                yield path.read_bytes()
    else:
        yield os.fsencode(item.name)
        yield item.read_bytes()


def digest(inputs: Iterable[Input]) -> str:
    """Files and folders count by their content, wherever they are."""
    state = hashlib.sha256()
    for item in inputs:
        for piece in _pieces(item):
            state.update(len(piece).to_bytes(8, "little") + piece)
    return state.hexdigest()[:NAME_DIGITS]


def _wait_for(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout  # slow to import, and only a build needs it

    lock = FileLock(path)
    while True:
        stop_if_interrupted()
        with suppress(Timeout):
            return lock.acquire(timeout=0.2)


def identity(file: str | Path) -> str:
    """Changes whenever a file is written or replaced, and costs no reading of a large one."""
    try:
        status = Path(file).stat()
    except OSError:
        return ""
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


@cache
def _claims(root: Path) -> int:
    """Never closed, since that would give up all of this process's claims."""
    return os.open(root / _CLAIMS, os.O_RDWR | os.O_CREAT, 0o666)


def claim(entry: Path, how: int = fcntl.LOCK_SH) -> None:
    """Locks one byte, which stands for the entry. A shared claim keeps others from pruning it."""
    fcntl.lockf(_claims(entry.parents[1]), how, 1, int(entry.name[:15], 16))


def _seal(file: Path) -> str:
    with file.open("rb") as opened:
        content = hashlib.file_digest(opened, "sha256").hexdigest()
    return f"{content} {file.stat().st_mode & stat.S_IXUSR}"


def _finish(folder: Path) -> None:
    """A link only gave a tool a plain name for one of its inputs."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    listed = {str(file.relative_to(folder)): (identity(file), _seal(file)) for file in files}
    (folder / FINISHED).write_bytes(_encoded(listed))


def _is_whole(folder: Path) -> bool:
    try:
        return all(
            identity(folder / name) == was or _seal(folder / name) == seal
            for name, (was, seal) in _decoded(folder / FINISHED).items()
        )
    except (OSError, ValueError):
        return False


def _remove(entry: Path) -> None:
    shutil.rmtree(entry, ignore_errors=True)
    with suppress(OSError):
        entry.unlink()


def _record_use(entry: Path) -> None:
    with suppress(OSError):
        os.utime(entry)


def cached_build(kind: str, inputs: Iterable[Input], build: Callable[[Path], None]) -> Path:
    """The folder that `build` filled for these inputs. Others who want it meanwhile wait."""
    folder = cache_root() / kind / digest(inputs)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot write the cache at {folder.parent}: {error.strerror}; set CSRAM_CACHE"
        ) from None
    with suppress(OSError):  # a cache that cannot be written cannot be pruned either
        claim(folder)
    if _is_whole(folder):
        _record_use(folder)
        return folder
    with _wait_for(folder.with_suffix(".lock")):
        if not _is_whole(folder):
            try:
                _remove(folder)
                folder.mkdir()
                build(folder)
                _finish(folder)
            except BaseException:
                _remove(folder)
                raise
    return folder


def _encoded(value: object) -> bytes:
    text = json.dumps(value).encode()
    return digest([text]).encode() + text


def _decoded(file: Path) -> Any:
    content = file.read_bytes()
    if content[:NAME_DIGITS] != digest([text := content[NAME_DIGITS:]]).encode():
        raise ValueError(f"{file} is damaged")
    return json.loads(text)


def read_note(kind: str, inputs: Iterable[Input]) -> Any:
    """What was last kept for these inputs, or None. A note only saves time, and may be lost."""
    path = cache_root() / kind / digest(inputs)
    with suppress(OSError, ValueError):
        note = _decoded(path)
        _record_use(path)
        return note


def keep_note(kind: str, inputs: Iterable[Input], note: object) -> None:
    path = cache_root() / kind / digest(inputs)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Moved into place whole, since another command may be reading it.
        draft = path.with_suffix(f".draft{os.urandom(8).hex()}")
        try:
            draft.write_bytes(_encoded(note))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
