"""What to sample from a running model, and the samples that sim/activity sends back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod
from pathlib import Path

import numpy as np

from csram.support.names import name_text
from csram.synth.gatesim import Bits, Windows


@dataclass(frozen=True)
class Plan:
    """Signals go by their paths from the top module."""

    top: str
    windows_per_part: int
    signals: Mapping[str, str]  # the declaring module, by path
    tallies: tuple[tuple[str, ...], ...]  # each an enable, then signals that qualify it

    def text(self) -> str:
        def paths(names: Iterable[str]) -> str:
            return " ".join(f"TOP.{self.top}.{name}" for name in names)

        lines = [f"windows {self.windows_per_part}", f"signal {paths(self.signals)}"]
        return "\n".join(lines + [f"tally {paths(names)}" for names in self.tallies]) + "\n"

    @property
    def variables(self) -> list[tuple[str, str]]:
        """Each a module and a name."""
        return sorted({(module, path.rpartition(".")[2]) for path, module in self.signals.items()})


@dataclass(frozen=True)
class Access:
    """How often an enable was high while its qualifiers had these values."""

    values: tuple[int, ...]
    count: int


@dataclass(frozen=True)
class Part:
    """A part of a run: its length, some of its windows, and all of its memory accesses."""

    cycles: int
    raw_windows: Bits  # bytes, by window and cycle
    layout: Mapping[str, "_Field"]
    accesses: Mapping[str, list[Access]]  # by enable

    def windows(self, scope: str, names: list[str]) -> Windows:
        """The signals of one instance, under their names within it."""
        return Windows({n: self.layout[f"{scope}.{n}"].bits(self.raw_windows) for n in names})


@dataclass(frozen=True)
class _Field:
    """Where Verilator's bytes for one signal lie in a snapshot."""

    offset: int
    size: int
    element_bits: int
    dimensions: tuple[int, ...]

    def bits(self, snapshots: Bits) -> Bits:
        """In Yosys's order, in which the rightmost element of an array comes first."""
        outer, sizes = snapshots.shape[:2], [abs(size) for size in self.dimensions]
        raw = snapshots[..., self.offset : self.offset + self.size]
        elements = raw.reshape(*outer, *sizes, self.size // prod(sizes))
        ascending = tuple(2 + axis for axis, size in enumerate(self.dimensions) if size < 0)
        bits = np.unpackbits(np.flip(elements, ascending), axis=-1, bitorder="little")
        return bits[..., : self.element_bits].reshape(*outer, -1)


def read_parts(index: Path, plan: Plan) -> dict[str, Part]:
    lines = [line.split(" ") for line in index.read_text().splitlines()]
    layout, size = {}, 0
    for name, (_, *numbers) in zip(plan.signals, lines, strict=False):
        length, element_bits, *dimensions = map(int, numbers)
        layout[name] = _Field(size, length, element_bits, tuple(dimensions))
        size += length
    windows = np.fromfile(f"{index}.bin", np.uint8).reshape(-1, 2, size)
    parts: dict[str, Part] = {}
    for kind, first, second, payload in lines[len(plan.signals) :]:
        content = bytes.fromhex(payload)
        if kind == "part":
            own, windows = windows[: int(second)], windows[int(second) :]
            part = Part(int(first), own, layout, {names[0]: [] for names in plan.tallies})
            parts[name_text(content)] = part
        else:
            enable, *qualifiers = plan.tallies[int(first)]
            values, start = [], layout[enable].size
            for name in qualifiers:
                values.append(int.from_bytes(content[start : start + layout[name].size], "little"))
                start += layout[name].size
            part.accesses[enable].append(Access(tuple(values), int(second)))
    return {name: part for name, part in parts.items() if len(part.raw_windows)}
