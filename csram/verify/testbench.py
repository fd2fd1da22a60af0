"""Builds the C-SRAM alone, and plays bus transactions to it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE
from typing import NamedTuple, Self

from csram.build.hardware import CSRAM_FOLDERS, Tree, build_verilated, source_tree
from csram.config import HardwareConfig
from csram.config.memory_map import WINDOW_BASE
from csram.isa.encoding import Fault, Word
from csram.support.children import child, output_of
from csram.support.errors import RunError
from csram.support.scratch import scratch_folder

FOLDERS = (*CSRAM_FOLDERS, "hw/obi_bus", "sim/checks/csram", "sim/testbench")
WHOLE_WORD = 0b1111
_COVER_POINT = re.compile(r"\x01h\x02[^\x01]*u_coverage\.([^\x01']*)[^']*' (\d+)")


class Access(NamedTuple):
    """One bus transaction: a store, or a load if it has no data."""

    address: int
    data: int | None = None
    enables: int = WHOLE_WORD
    pause: int = 0  # idle cycles before it

    @classmethod
    def of(cls, word: Word, pause: int = 0) -> Self:
        return cls(word.address, word.data, pause=pause)

    @property
    def in_window(self) -> bool:
        return self.address >= WINDOW_BASE


@dataclass(frozen=True)
class Episode:
    """Starts on an idle C-SRAM with this array. Registers carry over from the episode before."""

    memory: bytes
    accesses: Sequence[Access]
    ram: bytes = b""  # for an engine that uses it; it repeats through the RAM's addresses


@dataclass(frozen=True)
class Outcome:
    answers: list[tuple[int, Fault]]  # each access's read data and fault
    register: bytes
    memory: bytes
    ram: bytes = b""


@dataclass(frozen=True)
class Run:
    outcomes: list[Outcome]
    timings: list[list[int]]  # by episode: the cycle of each grant, then the first idle cycle
    coverage: Counter[str]


def _script(episodes: Sequence[Episode]) -> Iterator[str]:
    for episode in episodes:
        yield f"fill {episode.memory.hex()}\n"
        if episode.ram:
            yield f"ram {episode.ram.hex()}\n"
        for address, data, enables, pause in episode.accesses:
            if pause:
                yield f"pause {pause:x}\n"
            if data is None:
                yield f"load {address:x}\n"
            else:
                yield f"store {address:x} {data:x} {enables:x}\n"
        yield "dump\n"


def _read_run(episodes: Sequence[Episode], output: str, coverage: str) -> Run:
    run = Run([], [], Counter())
    lines = map(str.split, output.splitlines())
    for episode in episodes:
        answers = [next(lines) for _ in episode.accesses]
        idle, *contents = next(lines)
        run.timings.append([*(int(cycle, 16) for cycle, _, _ in answers), int(idle, 16)])
        run.outcomes.append(
            Outcome(
                [(int(data, 16), Fault(int(fault))) for _, data, fault in answers],
                *map(bytes.fromhex, contents),
            )
        )
    for point, count in _COVER_POINT.findall(coverage):
        run.coverage[point.replace("__BRA__", "[").replace("__KET__", "]")] += int(count)
    return run


@dataclass(frozen=True)
class Testbench:
    __test__ = False  # not a class of pytest's

    config: HardwareConfig
    executable: Path
    plusargs: tuple[str, ...] = ()

    @classmethod
    def build(cls, config: HardwareConfig, tree: Tree | None = None) -> Self:
        tree = tree or source_tree(config, FOLDERS)
        return cls(config, build_verilated(tree, "csram:hw:csram", "Vtestbench"))

    def play(self, episodes: Sequence[Episode], power_on_seed: int = 1) -> Run:
        """Starts from reset. Raises RunError on a failed assertion or a hang."""
        with scratch_folder() as folder:
            (folder / "script").write_text("".join(_script(episodes)))
            # Verilator's seeds run from 1 to 2^31 - 1.
            seed = f"+verilator+seed+{power_on_seed % 0x7FFF_FFFF + 1}"
            argv = [str(self.executable), "script", seed, *self.plusargs]
            with child(argv, cwd=folder, stdout=PIPE, stderr=PIPE, text=True) as bench:
                printed, errors = output_of(bench)
            if bench.returncode:
                found = re.search(r"(?im)error: (.*)", printed + errors)
                cause = found[1] if found else f"status {bench.returncode}"
                raise RunError(f"the C-SRAM's testbench stopped: {cause}")
            return _read_run(episodes, printed, (folder / "coverage.dat").read_text())
