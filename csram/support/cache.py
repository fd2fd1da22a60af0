"""Builds each thing once, in a folder named by a hash of all that goes into it."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from csram.support.errors import InputError, stop_if_interrupted

Input = str | bytes | Path

# Written last, so that a folder left by a killed build is never mistaken for a result.
_FINISHED = ".finished"


def cache_root() -> Path:
    return Path(os.environ.get("CSRAM_CACHE") or user_cache_path("csram")).resolve()


def _pieces(item: Input) -> Iterator[bytes]:
    if isinstance(item, bytes):
        yield item
    elif isinstance(item, str):
        yield os.fsencode(item)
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
    return state.hexdigest()[:20]


def _wait_for(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout  # slow to import, and only a build needs it

    lock = FileLock(path)
    while True:
        stop_if_interrupted()
        with suppress(Timeout):
            return lock.acquire(timeout=0.2)


def cached_build(kind: str, inputs: Iterable[Input], build: Callable[[Path], None]) -> Path:
    """The folder that `build` filled for these inputs. Others who want it meanwhile wait."""
    folder = cache_root() / kind / digest(inputs)
    if (folder / _FINISHED).exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot write the cache at {folder.parent}: {error.strerror}; set CSRAM_CACHE"
        ) from None
    with _wait_for(folder.with_suffix(".lock")):
        if not (folder / _FINISHED).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            (folder / _FINISHED).touch()
    return folder


def read_note(kind: str, inputs: Iterable[Input]) -> Any:
    """What was last kept for these inputs, or None. A note only saves time, and may be lost."""
    with suppress(OSError, ValueError):
        return json.loads((cache_root() / kind / digest(inputs)).read_bytes())


def keep_note(kind: str, inputs: Iterable[Input], note: object) -> None:
    path = cache_root() / kind / digest(inputs)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            # Moved into place whole, since another command may be reading it.
            Path(scratch, path.name).write_text(json.dumps(note))
            Path(scratch, path.name).replace(path)
