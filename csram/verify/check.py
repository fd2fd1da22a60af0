"""Runs random streams on the RTL and on the model, and counts what they reached."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from csram.config import HardwareConfig
from csram.isa.encoding import Fault, Word
from csram.support.errors import RunError
from csram.verify.mismatch import MismatchError, describe, locate
from csram.verify.streams import Stream
from csram.verify.testbench import Access, Episode, Outcome, Testbench

_EPISODES_FROM_RESET = 100


@dataclass
class Tally:
    """What the RTL did, all of it as the model did."""

    instructions: int = 0  # without those that faulted
    loads_and_stores: int = 0
    cycles: int = 0
    forms: Counter[tuple[int, int]] = field(default_factory=Counter)  # by opcode and mode bits
    faults: Counter[Fault] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)  # the testbench's cover points

    def count(self, episode: Episode, outcome: Outcome) -> None:
        for access, (_, fault) in zip(episode.accesses, outcome.answers, strict=True):
            if fault:
                self.faults[fault] += 1
            elif access.in_window and access.data is not None:
                word = Word(access.address, 0)
                self.instructions += 1
                self.forms[word.opcode, word.mode] += 1
            else:
                self.loads_and_stores += 1

    def missed(self, config: HardwareConfig) -> list[str]:
        """The mnemonics that never ran."""
        return [
            instruction.mnemonic(mode)
            for instruction in config.isa
            for mode, bits in instruction.modes.items()
            if not self.forms[instruction.opcode, bits]
        ]


def small(config: HardwareConfig) -> HardwareConfig:
    """The same C-SRAM with a small array, which is quick to compare and easy to overrun."""
    size = max(4096, 8 * config.banks * config.line_bytes)
    return replace(config, size_bytes=min(size, config.size_bytes))


def check_streams(
    testbench: Testbench,
    instructions: int,
    seed: int = 0,
    focus: Sequence[str] = (),
) -> Tally:
    """Runs at least this many instructions, favouring the extensions named in `focus`.

    Raises MismatchError where the two differ, and RunError on a failed assertion or a hang.
    """
    tally, stream_seed = Tally(), seed << 32
    while tally.instructions < instructions:
        stream_seed += 1
        stream = Stream(testbench.config, stream_seed, focus)
        episodes, expected = zip(
            *(stream.episode() for _ in range(_EPISODES_FROM_RESET)), strict=True
        )
        run = testbench.play(episodes, stream_seed)
        for index, (rtl, model) in enumerate(zip(run.outcomes, expected, strict=True)):
            if rtl != model:
                raise MismatchError(locate(testbench, episodes[: index + 1], stream_seed))
            tally.count(episodes[index], rtl)
        tally.cycles += run.timings[-1][-1]
        tally.points.update(run.coverage)
    return tally


def _with_other_data(config: HardwareConfig, episode: Episode, random: Random) -> Episode:
    """The same operations on another array, with other stored words and other ALU immediates."""
    size = len(episode.memory)

    def change(access: Access) -> Access:
        if access.data is None:
            return access
        bits = 0xFFFF_FFFF
        if access.in_window:
            instruction = config.isa.by_opcode.get(Word(access.address, 0).opcode)
            if not instruction or instruction.kind != "alu" or instruction.entry.immediate_range:
                return access
            entry = instruction.entry
            bits = ("immediate" in entry.fields) * (0xFFFF_0000 if entry.format == "I" else bits)
        return access._replace(data=access.data ^ random.getrandbits(32) & bits)

    memory = random.choice((bytes(size), b"\xff" * size, random.randbytes(size)))
    accesses = [change(access) for access in episode.accesses]
    return Episode(memory, accesses, random.randbytes(len(episode.ram)))


def check_timing(testbench: Testbench, seed: int = 0, focus: Sequence[str] = ()) -> None:
    """Raises RunError unless one stream has the same timing, to the cycle, on other data.

    The stream leaves out the instructions that declare `variable_time`.
    """
    config, random = testbench.config, Random(seed)
    stream = Stream(config, seed, focus, constant_time=True)
    episodes = [stream.episode()[0] for _ in range(_EPISODES_FROM_RESET)]
    others = [_with_other_data(config, episode, random) for episode in episodes]
    first, second = testbench.play(episodes, 1).timings, testbench.play(others, 2).timings
    for episode, ours, theirs in zip(episodes, first, second, strict=True):
        if ours != theirs:
            late = next(i for i, (x, y) in enumerate(zip(ours, theirs, strict=True)) if x != y)
            shown = "; ".join(describe(config, a) for a in episode.accesses[: late + 1][-6:])
            raise RunError(f"the timing of this sequence depends on data: {shown}")
