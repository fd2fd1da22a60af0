"""The parameter registers, which hold the operands that do not fit in an instruction."""

from dataclasses import dataclass
from enum import IntEnum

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


class Reduction(IntEnum):
    """What the innermost loop's accumulation starts from."""

    NONE = 0
    FROM_ZERO = 1
    FROM_DEST = 2
    FROM_REGISTER = 3


@dataclass(frozen=True)
class Loop:
    count: int
    dest: int = 0
    source1: int = 0
    source2: int = 0

    @classmethod
    def unpack(cls, count_word: int, sources_word: int) -> "Loop":
        return cls(count_word & 0xFFFF, count_word >> 16, sources_word & 0xFFFF, sources_word >> 16)

    def pack(self) -> tuple[int, int]:
        return self.count | self.dest << 16, self.source1 | self.source2 << 16


def repeat_immediate(levels: int, reduction: Reduction = Reduction.NONE) -> int:
    return levels << 2 | reduction
