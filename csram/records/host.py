"""The records of `csram bench`, `cache` and `doctor`, which describe this machine."""

from pydantic import Field

from csram.support.record import Amount, Count, Document, Record, absent


class Bench(Document):
    workload: str
    cycles: Count
    # By implementation, for the models that are called "IMPLEMENTATION on SIMULATOR".
    full_size_cycles: dict[str, Count] = Field(default_factory=dict)
    cycles_per_second: dict[str, Amount]  # by model: the median of the rounds
    ratios: dict[str, Amount]
    rounds: dict[str, list[Amount]]
    tools: dict[str, str]


class Finding(Record):
    name: str
    needed_for: str
    essential: bool  # no program can run without it
    version: str | None
    minimum: str | None = None
    remedy: str | None  # for a tool that is missing, or too old


class Examination(Document):
    cache: str
    tools: list[Finding]


class CacheShare(Record):
    entries: Count
    bytes: Count


class Cache(CacheShare, Document):
    """What is left, if it was pruned."""

    folder: str
    contents: dict[str, CacheShare]
    removed: CacheShare | None = absent()
    in_use: CacheShare | None = absent()  # old enough to prune, but a running command has it
