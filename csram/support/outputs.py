"""Checks a file that a user names for a run to write."""

import os
from collections.abc import Iterable
from pathlib import Path

from csram.support.errors import InputError


def require_writable(file: Path) -> None:
    """Refuses now what would otherwise fail after the work is done."""
    target = Path(os.path.realpath(file))  # a link is written through
    if not target.parent.is_dir():
        folder = target.parent if file.is_symlink() else file.parent
        raise InputError(f"cannot write {file}: there is no folder {folder}")
    if target.is_dir():
        raise InputError(f"cannot write {file}: it is a folder")
    if not os.access(file if file.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {file}: permission denied")


def require_distinct(file: Path, others: Iterable[Path]) -> None:
    """Refuses a file that is one of the others, under any name or link."""
    for other in others:
        exist = file.exists() and other.exists()
        if file.samefile(other) if exist else os.path.realpath(file) == os.path.realpath(other):
            raise InputError(f"cannot write {file}: the run also uses it, as {other}")
