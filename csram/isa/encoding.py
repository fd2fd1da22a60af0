"""An instruction as the address and data of one store."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from csram.isa.table import Extension, InstructionSet
from csram.support.errors import InputError

WINDOW_BASE = 0xA000_0000


class Fault(IntEnum):
    """The values of the C-SRAM's `fault_o`."""

    NONE = 0
    ACCESS = 1
    OPCODE = 2
    MODE = 3
    UNUSED_FIELD = 4
    RANGE = 5
    REPEAT = 6
    OVERLAP = 7


@dataclass(frozen=True)
class Word:
    address: int
    data: int

    @property
    def mode(self) -> int:
        return self.address >> 26 & 7

    @property
    def opcode(self) -> int:
        return self.address >> 18 & 0xFF

    @property
    def dest(self) -> int:
        return self.address >> 2 & 0xFFFF

    @property
    def source1(self) -> int:
        return self.data & 0xFFFF

    @property
    def source2(self) -> int:
        return self.data >> 16

    def immediate(self, format_: str) -> int:
        return self.data if format_ in "US" else self.source2

    def line(self, field: str, format_: str) -> int:
        """Format S has its source where the others have their destination."""
        line: int = self.dest if format_ == "S" else getattr(self, field)
        return line


def window_address(opcode: int, mode: int, dest: int = 0) -> int:
    return WINDOW_BASE | mode << 26 | opcode << 18 | dest << 2


def status_address(engine: Extension) -> int:
    """A load from here gives the engine's status."""
    return window_address(engine.instructions[0].opcode, mode=0)


def encode(
    isa: InstructionSet,
    mnemonic: str,
    dest: int = 0,
    source1: int = 0,
    source2: int = 0,
    immediate: int = 0,
) -> Word:
    """Encodes a mnemonic such as `add16_mmm`. Operands are line indices."""
    name, _, mode = (mnemonic, "", "") if mnemonic in isa.by_name else mnemonic.rpartition("_")
    if name not in isa.by_name or mode not in isa[name].modes:
        raise InputError(f"no instruction {mnemonic} in this configuration")
    instruction = isa[name]
    shift = 0 if instruction.entry.format in "US" else 16
    if instruction.entry.format == "S":
        dest, source1 = source1, 0
    if max(dest, source1, source2) >> 16 or immediate << shift >> 32:
        raise InputError(f"an operand of {mnemonic} does not fit its field")
    return Word(
        window_address(instruction.opcode, instruction.modes[mode], dest),
        source1 | source2 << 16 | immediate << shift,
    )


def disassemble(
    isa: InstructionSet, word: Word, name_line: Callable[[int], str] = "line {}".format
) -> str:
    instruction = isa.by_opcode.get(word.opcode)
    if instruction is None:
        return f"opcode {word.opcode:#04x}"
    entry = instruction.entry
    mode = next((m for m, bits in instruction.modes.items() if bits == word.mode), None)
    if mode is None:
        return f"{instruction.name} with mode bits {word.mode:03b}"
    operands = [str(word.dest)] if entry.dest_is_index else []
    for field, letter in zip(entry.operands, mode, strict=True):
        if letter == "m":
            operands.append(name_line(word.line(field, entry.format)))
    if "immediate" in entry.fields:
        operands.append(f"{word.immediate(entry.format):#x}")
    return f"{instruction.mnemonic(mode)} {', '.join(operands)}".strip()
