"""Random streams of instructions, loads and stores, drawn from the instruction table.

Each episode has a character of its own: a few instructions on a few lines, so that hazards and bank
conflicts are the rule. The model runs alongside, and alone decides what is a fault.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import prod
from random import Random
from typing import TypeVar

from csram.config import HardwareConfig
from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.isa.encoding import Word, encode, status_address, window_address
from csram.isa.parameters import (
    LEVELS,
    REGISTERS,
    WORD_BYTES,
    Loop,
    Parameter,
    Reduction,
    repeat_immediate,
)
from csram.isa.table import MODE_BITS, Instruction
from csram.model.command import FaultError, decode, make_command
from csram.model.machine import Model
from csram.verify.reference import perform
from csram.verify.testbench import WHOLE_WORD, Access, Episode, Outcome
from csram.verify.values import corner_bytes, number

# Short, because a wrong result that is overwritten before the episode ends may go unseen.
_EPISODE_ACCESSES = (8, 24, 60)
_MOST_TURNS = 300
_MOST_ENGINE_BYTES = 420
_RAM_BYTES = 2048
# A misaligned word reaches the bus as two stores, one of them of three bytes.
_ENABLES = (*[WHOLE_WORD] * 4, 0b0001, 0b0010, 0b0100, 0b1000, 0b0011, 0b0110, 0b1100, 7, 14)

T = TypeVar("T")


def _deal(random: Random, cards: Sequence[T]) -> Iterator[T]:
    """Each card once in random order, again and again, so that a short stream misses none."""
    while True:
        yield from random.sample(cards, len(cards))


class Stream:
    """An endless stream from reset. Instructions of the `focus` extensions are in every episode."""

    def __init__(
        self,
        config: HardwareConfig,
        seed: int,
        focus: Sequence[str] = (),
        constant_time: bool = False,
    ) -> None:
        self.config = config
        self._left_out = {
            i.opcode
            for i in config.isa
            if constant_time and config.isa.operation(i).entry.variable_time
        }
        self._statuses = [status_address(e) for e in config.isa.extensions if e.file.status]
        self.random = Random(seed)
        self.model = Model(config)
        self._focus = [i for i in config.isa if i.extension.name in focus]
        self._workers = [e for e in config.isa.extensions if e.file.kind != "control"]
        self._deck = _deal(self.random, [i for i in config.isa if i.kind != "control"])
        self._modes = {i: _deal(self.random, list(i.modes.items())) for i in config.isa}
        self._signals = [i for i in config.isa if i.kind == "control" and not i.entry.fields]
        self._data = corner_bytes(self.random, 2 * config.size_bytes + (1 << 14))
        self._lines: list[int] = []

    def episode(self) -> tuple[Episode, Outcome]:
        """The next episode, and what the model makes of it."""
        random, model = self.random, self.model
        start = random.randrange(0, len(self._data) - len(model.memory), self.config.line_bytes)
        model.memory[:] = memory = self._data[start : start + len(model.memory)]
        ram = random.randbytes(_RAM_BYTES) if self.config.isa.ram_engine else b""
        model.ram[:] = ram
        pauses = random.choice(((0,), (0,), (0, 0, 0, 1, 2), (0, 1, 2, 3, 4, 9)))
        accesses, answers = [], []
        for access in islice(self._accesses(), random.choice(_EPISODE_ACCESSES)):
            is_left_out = access.in_window and Word(access.address, 0).opcode in self._left_out
            if not is_left_out and not self._takes_too_long(access):
                accesses.append(Access(*access[:3], pause=random.choice(pauses)))
                answers.append(perform(model, access))
        outcome = Outcome(answers, model.register, bytes(model.memory), bytes(model.ram))
        return Episode(memory, accesses, ram), outcome

    def _takes_too_long(self, access: Access) -> bool:
        model = self.model
        if access.data is None or not access.in_window or not model.repetition:
            return False
        word = Word(access.address, access.data)
        with suppress(FaultError):
            instruction = decode(self.config, word)
            if instruction.kind != "control":
                known = (model.parameters, model.repetition)
                turns = prod(make_command(self.config, instruction, word, *known).counts)
                return turns > (_MOST_TURNS // 20 if instruction.kind == "engine" else _MOST_TURNS)
        return False

    def _accesses(self) -> Iterator[Access]:
        random = self.random
        self._lines = self._hot_lines()
        instructions = self._instructions()
        load_or_store = random.choice((0.0, 0.1, 0.25, 0.5)) if instructions else 0.8
        faulty = random.choice((0.0, 0.0, 0.02, 0.2))
        repeated = random.choice((0.0, 0.1, 0.6)) * self.config.isa.has("sequencer")
        while True:
            if random.random() < load_or_store:
                yield self._load_or_store()
                continue
            signals = not instructions or random.random() < 0.03
            instruction = random.choice(self._signals if signals else instructions)
            words = [*self._parameters(instruction)]
            if not signals and random.random() < repeated:
                words += self._repetition(instruction)
            for word in [*words, self._word(instruction)]:
                yield self._spoil(word) if random.random() < faulty else Access.of(word)
            if self._statuses and random.random() < (0.3 if instruction.kind == "engine" else 0.02):
                yield Access(random.choice(self._statuses))

    def _hot_lines(self) -> list[int]:
        """A few lines in clusters, some across the border of two banks or at the array's ends."""
        random, config = self.random, self.config
        lines = []
        for _ in range(random.randint(1, 4)):
            border = random.randrange(config.banks) * config.lines // config.banks
            centre = border if random.random() < 0.25 else random.randrange(config.lines)
            lines += [centre + random.randint(-2, 2) for _ in range(random.randint(1, 3))]
        return [line % config.lines for line in lines]

    def _instructions(self) -> list[Instruction]:
        random = self.random
        if not self._workers:
            return []
        # Half by extension, so that one with a single instruction is not lost among the others.
        chosen = list(islice(self._deck, random.choice((1, 2, 6))))
        chosen += [random.choice(random.choice(self._workers).instructions) for _ in chosen]
        return chosen + (random.choices(self._focus, k=len(chosen)) if self._focus else [])

    def _line(self) -> int:
        if self.random.random() < 0.05:
            return self.random.randrange(self.config.lines)
        return self.random.choice(self._lines)

    def _value(self) -> int:
        start = self.random.randrange(0, len(self._data), 4)
        return int.from_bytes(self._data[start : start + 4], "little")

    def _load_or_store(self) -> Access:
        random, config = self.random, self.config
        # A repeated command goes on from the hot lines, up or down.
        distance = random.choice((0, 0, 0, 0, 1, 2, 5, 11)) * random.choice((1, 1, -1))
        line = (self._line() + distance) % config.lines
        address = CSRAM_BASE + line * config.line_bytes + random.randrange(config.line_bytes)
        if random.random() < 0.5:
            return Access(address)
        return Access(address, self._value(), random.choice(_ENABLES))

    def _ram_address(self) -> int:
        """Anywhere in the RAM, or near one of its ends."""
        random, size = self.random, self.config.ram_bytes
        near_end = random.choice((0, size)) + random.randint(-64, 64)
        return RAM_BASE + (near_end if random.random() < 0.2 else random.randrange(size))

    def _word(self, instruction: Instruction) -> Word:
        random, entry = self.random, instruction.entry
        mode, bits = next(self._modes[instruction])
        fields = {field: self._line() for field in entry.operands if not bits & MODE_BITS[field]}
        if instruction.kind == "engine" and fields and random.random() < 0.7:
            fields[random.choice(list(fields))] = random.randrange(self.config.lines)
        if entry.ram:
            fields["immediate"] = self._ram_address()
        elif entry.immediate_range:
            fields["immediate"] = number(random, *entry.immediate_range)
        elif "immediate" in entry.fields:
            is_short = entry.format == "I"
            fields["immediate"] = number(random, 0, 0xFFFF) if is_short else self._value()
        return encode(self.config.isa, instruction.mnemonic(mode), **fields)

    def _set(self, parameter: int, value: int) -> Word:
        return encode(self.config.isa, "param", dest=parameter, immediate=value)

    def _parameters(self, instruction: Instruction) -> Iterator[Word]:
        """Fresh values, now and then, for the parameters that this instruction reads."""
        random, entry = self.random, instruction.entry
        is_engine = instruction.kind == "engine"
        for own in self.config.isa.operation(instruction).extension.file.parameter:
            if random.random() < 0.3:
                yield self._set(own.number, number(random, 0, (1 << own.bits) - 1))
        if (is_engine or entry.has_lane_operand) and random.random() < 0.5:
            steps = self.config.line_bytes // (WORD_BYTES if is_engine else instruction.lane_bytes)
            limit = steps + (random.random() < 0.05)
            yield self._set(
                Parameter.OFFSETS, random.randrange(limit) << 8 | random.randrange(limit)
            )
        for parameter in (Parameter.DEST_BYTES, Parameter.SOURCE_BYTES):
            if is_engine and random.random() < 0.5:
                most = min(random.choice((40, _MOST_ENGINE_BYTES)), self.config.size_bytes)
                yield self._set(parameter, number(random, 0, most) & -random.choice((1, 8)))

    def _repetition(self, instruction: Instruction) -> Iterator[Word]:
        random = self.random
        is_wild = random.random() < 0.1
        levels = 1 if instruction.kind == "engine" and not is_wild else random.randint(1, LEVELS)
        for level in range(levels):
            strides = (0, 0, 1, 1, 1, 2, 3, 8, 21 if instruction.kind == "engine" else 1)
            values = [random.choice((1, 2, 2, 3, 3, 4, 9 if level == 0 else 2))]
            values += random.choices(strides, k=3)
            signed = random.random() < 0.3
            if signed:
                values[1:] = (random.choice((-1, 1)) * stride for stride in values[1:])
            if is_wild:
                values[random.randrange(4)] = number(random, 0, 0xFFFF)
            if is_wild and random.random() < 0.3:  # a reach whose low bits are all zero
                values = [(1 << random.randrange(16)) + 1]
                values += (random.choice((0, 1 << random.randrange(16))) for _ in range(3))
            for offset, value in enumerate(Loop(*values).pack()):
                # Sometimes the last command's value stays.
                if random.random() < 0.95:
                    yield self._set(REGISTERS * signed + 2 * level + offset, value)
        reduces = instruction.entry.accumulates or is_wild
        reduction = random.choice(list(Reduction)) if reduces else Reduction.NONE
        yield encode(self.config.isa, "repeat", immediate=repeat_immediate(levels, reduction))

    def _spoil(self, word: Word) -> Access:
        """Most likely a fault. What turns out to be another good instruction is as welcome."""
        random = self.random
        address, data = word.address, word.data
        past_the_end = min(self.config.lines + random.choice((0, 0, 1, 4096)), 0xFFFF)
        return random.choice(
            (
                Access(address),
                Access(address, data, random.choice(_ENABLES)),
                Access(address + random.randint(1, 3), data),
                Access(address ^ 1 << random.randrange(2, 29), data),
                Access(address, data ^ 1 << random.randrange(32)),
                Access(window_address(random.randrange(256), word.mode, word.dest), data),
                Access(window_address(word.opcode, random.randrange(8), word.dest), data),
                Access(window_address(word.opcode, word.mode, past_the_end), data),
                Access(window_address(word.opcode, word.mode, random.randrange(20)), data),
                Access(address, data & 0xFFFF_0000 | past_the_end),
                Access(address, data & 0xFFFF | past_the_end << 16),
                Access(address, self.config.size_bytes + random.randint(0, 1)),
            )
        )
