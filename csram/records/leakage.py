"""The record of `csram leakage`."""

from csram.records.counts import Config
from csram.support.record import Amount, Count, Document, Record


class Verdict(Record):
    cycles: Count
    points: Count  # a point is one probe in one cycle
    threshold: Amount
    largest_t: dict[str, Amount]  # by probe, without its sign
    leaking_points: Count
    leaks: bool


class Assessment(Record):
    impl: str
    hw: str
    masked: bool
    traces: Count
    steps: dict[str, Verdict]
    config: Config


class Leakage(Document):
    variant: str
    n: Count
    seed: int
    runs: list[Assessment]  # unmasked, then masked
    tools: dict[str, str]
