"""What a run did, instruction by instruction, and where two runs first differ."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

# By kind of record: what it tells, and how to print its two numbers.
_KINDS = (
    ("instruction", "cycle {}, pc {:#010x}"),
    ("result", "x{} = {:#010x}"),
    ("loaded value", "x{} = {:#010x}"),
    ("load", "address {:#010x}, enables {:04b}"),
    ("store", "address {:#010x}, data {:#010x}"),
)
_INSTRUCTION = 0
_NEIGHBOURS = 6


@dataclass(frozen=True)
class Ledger:
    """Only the records of one kind are in program order."""

    records: np.ndarray  # rows of a kind and two numbers

    @classmethod
    def read(cls, path: Path) -> "Ledger":
        return cls(np.fromfile(path, "<u4").reshape(-1, 3))

    def _places(self, kind):
        return np.flatnonzero(self.records[:, 0] == kind)

    def of_kind(self, kind):
        return self.records[self._places(kind), 1:]

    @property
    def instructions(self):
        """Rows of a cycle and a pc."""
        return self.of_kind(_INSTRUCTION)

    def instructions_before(self, kind, index):
        places = self._places(kind)
        place = places[index] if index < len(places) else len(self.records)
        return int(np.searchsorted(self._places(_INSTRUCTION), place))


def _first_mismatch(expected, actual):
    common = min(len(expected), len(actual))
    wrong = np.flatnonzero((expected[:common] != actual[:common]).any(axis=1))
    if len(wrong):
        return int(wrong[0])
    return None if len(expected) == len(actual) else common


def _side_by_side(kind, index, *ledgers):
    name, form = _KINDS[kind]
    columns = [ledger.of_kind(kind) for ledger in ledgers]
    for at in range(max(index - _NEIGHBOURS, 0), index + 3):
        cells = (form.format(*rows[at].tolist()) if at < len(rows) else "-" for rows in columns)
        yield f"{'>' if at == index else ' '} {name} {at}: {'  |  '.join(cells)}"


def first_difference(expected: Ledger, actual: Ledger) -> str | None:
    """The earliest record that differs, of any kind, among its neighbours."""
    mismatches = [
        (expected.instructions_before(kind, index), kind, index)
        for kind in range(len(_KINDS))
        if (index := _first_mismatch(expected.of_kind(kind), actual.of_kind(kind))) is not None
    ]
    if not mismatches:
        return None
    instruction, kind, index = min(mismatches)
    lines = [f"{_KINDS[kind][0]} {index} differs (expected  |  actual)"]
    lines += _side_by_side(kind, index, expected, actual)
    if kind != _INSTRUCTION:
        lines += ["near:", *_side_by_side(_INSTRUCTION, instruction, expected, actual)]
    return "\n".join(lines)
