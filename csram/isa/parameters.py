"""The parameter registers, which hold the operands that do not fit in an instruction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

LEVELS = 3
WORD_BYTES = 8


class Parameter(IntEnum):
    LOOP0_COUNT = 0  # [15:0] count, [31:16] the destination's stride
    LOOP0_SOURCES = 1  # [15:0] source 1's stride, [31:16] source 2's
    LOOP1_COUNT = 2
    LOOP1_SOURCES = 3
    LOOP2_COUNT = 4
    LOOP2_SOURCES = 5
    OFFSETS = 6  # lane or word within the line: [7:0] the destination's, [15:8] the source's
    DEST_BYTES = 7
    SOURCE_BYTES = 8
    # Registers 0 to 5 again, with strides in two's complement.
    LOOP0_COUNT_SIGNED = 9
    LOOP0_SOURCES_SIGNED = 10
    LOOP1_COUNT_SIGNED = 11
    LOOP1_SOURCES_SIGNED = 12
    LOOP2_COUNT_SIGNED = 13
    LOOP2_SOURCES_SIGNED = 14


REGISTERS = Parameter.LOOP0_COUNT_SIGNED.value


def is_signed(number: int) -> bool:
    return REGISTERS <= number < len(Parameter)


class Reduction(IntEnum):
    """What the innermost loop's accumulation starts from."""

    NONE = 0
    FROM_ZERO = 1
    FROM_DEST = 2
    FROM_REGISTER = 3


def strides_in(word: int, signed: bool) -> tuple[int, int]:
    """The low half and the high half."""
    sign = 0x8000 * signed
    return (word & 0xFFFF ^ sign) - sign, (word >> 16 ^ sign) - sign


@dataclass(frozen=True)
class Loop:
    count: int
    dest: int = 0
    source1: int = 0
    source2: int = 0

    def pack(self) -> tuple[int, int]:
        dest, source1, source2 = (each & 0xFFFF for each in (self.dest, self.source1, self.source2))
        return self.count | dest << 16, source1 | source2 << 16


class Parameters:
    """What `param` has set."""

    def __init__(self) -> None:
        self._values: dict[int, int] = defaultdict(int)
        self._signed = 0  # a bit for each of the loops' registers

    @classmethod
    def from_words(cls, words: Sequence[int]) -> Self:
        """As a simulator gives them: registers 0 to 8, then a bit for each that is signed."""
        parameters = cls()
        parameters._values.update(enumerate(words[:REGISTERS]))
        parameters._signed = words[REGISTERS]
        return parameters

    def __getitem__(self, register: int) -> int:
        return self._values[register]

    def __setitem__(self, number: int, value: int) -> None:
        register = number - REGISTERS * is_signed(number)
        self._values[register] = value
        self._signed = self._signed & ~(1 << register) | is_signed(number) << register

    def number_of(self, register: int) -> int:
        """The number by which the register was last set."""
        return register + REGISTERS * (self._signed >> register & 1)

    def loop(self, level: int) -> Loop:
        first, second = (
            strides_in(self[register], is_signed(self.number_of(register)))
            for register in (2 * level, 2 * level + 1)
        )
        return Loop(self[2 * level] & 0xFFFF, first[1], *second)


def repeat_immediate(levels: int, reduction: Reduction = Reduction.NONE) -> int:
    return levels << 2 | reduction
