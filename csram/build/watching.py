"""Caches the work of a tool that finds some of its inputs by itself, and says where it looked.

A place where it found nothing counts too, since a file that appears there would hide another.
"""

import hashlib
import os
import stat
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from csram.support.cache import Input, cached_build, identity, keep_note, read_note

Report = Callable[[Iterable[str]], None]
SPECIAL = "a device or a pipe"
_LARGE_BYTES = 1 << 20


class UncacheableError(Exception):
    """What went into a build cannot be known, or has changed meanwhile."""


class _NewPlacesError(Exception):
    pass


def content(place: str) -> str | None:
    """Changes with what lies there, and is None where there is no file to read."""
    try:
        status = os.stat(place)  # noqa: PTH116, for thousands of paths
        if not stat.S_ISREG(status.st_mode):
            return None if stat.S_ISDIR(status.st_mode) else SPECIAL
        if status.st_size > _LARGE_BYTES:
            return identity(place)
        with open(place, "rb", buffering=0) as file:  # noqa: PTH123
            return hashlib.sha256(file.read()).hexdigest()
    except OSError:
        return None


def watched_build(
    kind: str,
    settings: Sequence[Input],
    inputs: Sequence[Input],
    build: Callable[[Path, Report], None],
) -> Path:
    """`build` reports its places. Builds with the same `settings` mostly look in the same ones.

    An entry is named by what lay in its places before it was built. One that has looked elsewhere
    is thrown away, and built again with those places watched too.
    """
    places = set(read_note("places", settings) or ())

    def look() -> str:
        return repr([(place, content(place)) for place in sorted(places)])

    def report(looked: Iterable[str]) -> None:
        if new := set(looked) - places:
            places.update(new)
            if SPECIAL in map(content, new):
                raise UncacheableError
            keep_note("places", settings, sorted(places))
            raise _NewPlacesError

    def build_unchanged(folder: Path) -> None:
        build(folder, report)
        if look() != before:
            raise UncacheableError

    while SPECIAL not in (before := look()):
        with suppress(_NewPlacesError):
            return cached_build(kind, [*settings, *inputs, before], build_unchanged)
    raise UncacheableError
