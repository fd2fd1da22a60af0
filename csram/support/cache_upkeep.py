"""Measures the cache, and prunes it. Its folder may also hold files that are not csram's."""

import fcntl
import os
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from csram.support.cache import FINISHED, NAME_DIGITS, cache_root, claim

DOWNLOADS = "downloads"  # never pruned, since they cannot be built again
# The folders of the cache, by what they hold.
KINDS = {
    "models": "model rtl",
    "firmware": "headers object program",
    "synthesis": "source elaborated mapped linked timing shares power fpga samples energy",
    "results": "result",
    "notes": "elf expansion places rendering spike toolchain version written",
    DOWNLOADS: "pdk",
}
_NAME = re.compile(rf"([0-9a-f]{{{NAME_DIGITS}}})(\.lock|\.draft[0-9a-f]+)?")
_SECONDS_PER_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Entry:
    group: str
    path: Path
    parts: list[Path]  # itself, its lock and its drafts, as far as they exist
    size: int
    last_used: float


def _size(path: Path) -> int:
    below = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
    return sum(file.lstat().st_size for file in (below if path.is_dir() else [path]))


def _is_ours(group: str, path: Path) -> bool:
    """A build's folder is finished, or has a lock. A note, a lock and a draft are files."""
    if path.is_symlink():
        return False
    if group == "notes" or path.suffix:
        return path.is_file()
    marks = path / FINISHED, path.with_suffix(".lock")
    return path.is_dir() and (group == DOWNLOADS or any(map(Path.exists, marks)))


def _entries_in(group: str, folder: Path) -> Iterator[Entry]:
    by_name = defaultdict(list)
    for path in sorted(folder.iterdir()):
        if (named := _NAME.fullmatch(path.name)) and _is_ours(group, path):
            by_name[named[1]].append(path)
    for name, parts in by_name.items():
        with suppress(FileNotFoundError):  # another command has just removed it
            last_used = max(part.stat().st_mtime for part in parts)
            yield Entry(group, folder / name, parts, sum(map(_size, parts)), last_used)


def entries() -> Iterator[Entry]:
    for group, kinds in KINDS.items():
        for folder in (cache_root() / kind for kind in kinds.split()):
            if folder.is_dir() and not folder.is_symlink():
                yield from _entries_in(group, folder)


def _remove_unless_in_use(entry: Entry) -> bool:
    lock = entry.path.with_suffix(".lock")
    try:
        claim(entry.path, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    try:
        with FileLock(lock, blocking=False):  # a claim does not hold off this process's threads
            for part in entry.parts:
                if part.is_dir():
                    shutil.rmtree(part)
                elif part != lock:
                    part.unlink(missing_ok=True)
            lock.unlink(missing_ok=True)
    except TimeoutError:
        claim(entry.path)
        return False
    except BaseException:
        claim(entry.path, fcntl.LOCK_UN)
        raise
    claim(entry.path, fcntl.LOCK_UN)
    return True


def prune(unused_days: float) -> tuple[list[Entry], list[Entry]]:
    """The entries that were removed, and those that a running command has kept."""
    removed, in_use = list[Entry](), list[Entry]()
    latest = time.time() - unused_days * _SECONDS_PER_DAY
    for entry in entries():
        if entry.group != DOWNLOADS and (not unused_days or entry.last_used <= latest):
            (removed if _remove_unless_in_use(entry) else in_use).append(entry)
    return removed, in_use
