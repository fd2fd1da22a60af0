"""`api.cache`."""

from collections.abc import Sequence

from csram.records.host import Cache, CacheShare
from csram.support import cache_upkeep
from csram.support.cache import cache_root
from csram.support.errors import InputError


def _share(entries: Sequence[cache_upkeep.Entry]) -> CacheShare:
    return CacheShare(entries=len(entries), bytes=sum(entry.size for entry in entries))


def cache(*, prune: bool = False, older_than: float | None = None) -> Cache:
    """Measures the cache. With `prune`, first removes what no running command uses.

    `older_than` spares what was used within so many days.
    """
    if older_than is not None and not prune:
        raise InputError("--older-than needs --prune")
    if older_than is not None and not older_than >= 0:
        raise InputError(f"--older-than must be at least 0 days, not {older_than}")
    removed, in_use = map(_share, cache_upkeep.prune(older_than or 0)) if prune else (None, None)
    left = list(cache_upkeep.entries())
    return Cache(
        folder=str(cache_root()),
        **dict(_share(left)),
        contents={g: _share([e for e in left if e.group == g]) for g in cache_upkeep.KINDS},
        removed=removed,
        in_use=in_use,
    )
