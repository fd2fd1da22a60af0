"""Instructions as commands: each checked whole, and joined with the parameters set before it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from operator import mul
from typing import NamedTuple

from csram.config import HardwareConfig
from csram.config.memory_map import RAM_BASE
from csram.isa.encoding import Fault, Word
from csram.isa.parameters import WORD_BYTES, Loop, Parameter, Parameters, Reduction
from csram.isa.table import MODE_BITS, Instruction


class FaultError(Exception):
    def __init__(self, fault: Fault, reason: str = "") -> None:
        self.fault, self.reason = fault, reason


class Operand(NamedTuple):
    """An operand in memory, in bytes."""

    start: int
    size: int
    strides: tuple[int, ...]

    def at(self, turns: Sequence[int]) -> slice:
        start = self.start + sum(map(mul, turns, self.strides))
        return slice(start, start + self.size)

    def reach(self, counts: Sequence[int]) -> range:
        """From the lowest byte that these loops take it to, to the highest."""
        moves = [(count - 1) * stride for count, stride in zip(counts, self.strides, strict=True)]
        down, up = sum(min(move, 0) for move in moves), sum(max(move, 0) for move in moves)
        return range(self.start + down, self.start + up + self.size)


class Command(NamedTuple):
    instruction: Instruction
    immediate: int
    operands: dict[str, Operand]  # by field; one that is the register is absent
    counts: tuple[int, ...]  # innermost loop first
    reduction: Reduction
    ram: Operand | None  # from the start of the RAM

    def turns(self) -> Iterator[tuple[int, ...]]:
        return (turn[::-1] for turn in product(*map(range, reversed(self.counts))))


def _lines(instruction: Instruction, word: Word) -> list[str]:
    return [field for field in instruction.entry.operands if not word.mode & MODE_BITS[field]]


def operand_name(instruction: Instruction, field: str) -> str:
    if field == "dest":
        return "the destination"
    return "the source" if instruction.kind == "engine" else f"source {field[-1]}"


def _out_of_range(config: HardwareConfig, instruction: Instruction, field: str) -> str:
    return f"{operand_name(instruction, field)} is out of range ({config.lines} lines)"


def _is_within(reach: range, size: int) -> bool:
    return reach.start >= 0 and reach.stop <= size


def _overreach(operand: Operand, counts: Sequence[int], step: int, size: int) -> tuple[str, int]:
    """What first takes an operand out of a memory, its length or a loop, and to which byte."""
    cause, turns = f"its length of {operand.size:,} bytes", [1] * len(counts)
    for level, (count, stride) in enumerate(zip(counts, operand.strides, strict=True)):
        if not _is_within(operand.reach(turns), size):
            break
        turns[level], steps = count, stride // step
        hint = f" (for {steps - 0x10000}, use csram_loop_signed)" * (steps >= 0x8000)
        cause = f"loop {level}, with a count of {count:,} and a stride of {steps:,}{hint},"
    reach = operand.reach(turns)
    return cause, reach.start if reach.start < 0 else reach[-1]


def decode(config: HardwareConfig, word: Word) -> Instruction:
    """Checks all that the instruction's own bits can show."""
    instruction = config.isa.by_opcode.get(word.opcode)
    if instruction is None:
        raise FaultError(Fault.OPCODE)
    if word.mode not in instruction.modes.values():
        raise FaultError(Fault.MODE)
    entry, lines = instruction.entry, _lines(instruction, word)
    used = {*lines, *(["dest"] if entry.dest_is_index else [])}
    if "immediate" in entry.fields:
        used |= {"source1", "source2"} if entry.format == "U" else {"source2"}
    if entry.format == "S":
        used = {"dest", *(["source1", "source2"] if "immediate" in entry.fields else [])}
    if any(getattr(word, field) for field in MODE_BITS if field not in used):
        raise FaultError(Fault.UNUSED_FIELD)
    least, most = entry.immediate_range or (0, 0xFFFF_FFFF)
    if not least <= word.immediate(entry.format) <= most:
        raise FaultError(Fault.RANGE, f"the immediate is out of range ({least} to {most})")
    for field in lines:
        if word.line(field, entry.format) >= config.lines:
            raise FaultError(Fault.RANGE, _out_of_range(config, instruction, field))
    return instruction


def _check_repeat(instruction: Instruction, word: Word, levels: int, reduction: Reduction) -> None:
    entry = instruction.entry
    if instruction.kind == "engine" and (levels > 1 or reduction):
        raise FaultError(Fault.REPEAT, "an engine takes one loop at most, and no reduction")
    if reduction and not entry.accumulates:
        raise FaultError(Fault.REPEAT, "a reduction needs an instruction that accumulates")
    if reduction and word.mode & MODE_BITS["dest"]:
        raise FaultError(Fault.REPEAT, "a reduction needs a destination in memory")
    if entry.lane_dest and reduction == Reduction.FROM_DEST:
        raise FaultError(Fault.REPEAT, "a reduction cannot start from a destination that is a lane")


def _step_and_size(
    config: HardwareConfig, instruction: Instruction, field: str, parameters: Parameters
) -> tuple[int, int]:
    entry = instruction.entry
    if instruction.kind == "engine":
        if field == "dest":
            return WORD_BYTES, parameters[Parameter.DEST_BYTES]
        return WORD_BYTES, entry.source_bytes or parameters[Parameter.SOURCE_BYTES]
    if (field == "dest" and entry.lane_dest) or (field == "source2" and entry.lane_source):
        return instruction.lane_bytes, instruction.lane_bytes
    return config.line_bytes, config.line_bytes


def _in_ram(config: HardwareConfig, address: int, size: int, loops: Sequence[Loop]) -> Operand:
    """The RAM's side of a command takes source 2's stride, in bytes."""
    operand = Operand(address - RAM_BASE, size, tuple(loop.source2 for loop in loops))
    counts = [loop.count for loop in loops]
    if size and not _is_within(operand.reach(counts), config.ram_bytes):
        problem = f"the address is out of the RAM ({RAM_BASE:#x} to "
        problem += f"{RAM_BASE + config.ram_bytes - 1:#x})"
        if 0 <= operand.start < config.ram_bytes:
            cause, byte = _overreach(operand, counts, 1, config.ram_bytes)
            problem += f": {cause} takes it to {RAM_BASE + byte:#x}"
        raise FaultError(Fault.RANGE, problem)
    return operand


def make_command(
    config: HardwareConfig,
    instruction: Instruction,
    word: Word,
    parameters: Parameters,
    repetition: int,
) -> Command:
    levels, reduction = repetition >> 2, Reduction(repetition & 3)
    _check_repeat(instruction, word, levels, reduction)
    loops = [parameters.loop(level) for level in range(levels)]
    if reduction:
        loops[0] = replace(loops[0], dest=0)
    counts = tuple(loop.count for loop in loops)
    if 0 in counts:
        raise FaultError(
            Fault.RANGE, f"the count of loop {counts.index(0)} is 0, which is out of range"
        )

    entry, ram, operands, touched = instruction.entry, None, {}, []
    for field in _lines(instruction, word):
        line = word.line(field, entry.format)
        step, size = _step_and_size(config, instruction, field, parameters)
        has_offset = instruction.kind == "engine" or step < config.line_bytes
        offset = parameters[Parameter.OFFSETS] >> (0 if field == "dest" else 8) & 0xFF
        offset *= step * has_offset
        strides = tuple(step * getattr(loop, field) for loop in loops)
        operand = operands[field] = Operand(line * config.line_bytes + offset, size, strides)
        if size:
            reach = operand.reach(counts)
            if offset >= config.line_bytes:
                problem = (
                    f"{offset // step}, is out of range (0 to {config.line_bytes // step - 1})"
                )
                which = operand_name(instruction, field)
                raise FaultError(Fault.RANGE, f"the offset of {which}, {problem}")
            if not _is_within(reach, config.size_bytes):
                cause, byte = _overreach(operand, counts, step, config.size_bytes)
                how = f"{cause} takes it to line {byte // config.line_bytes:,}"
                raise FaultError(Fault.RANGE, f"{_out_of_range(config, instruction, field)}: {how}")
            touched.append((reach.start // config.line_bytes, reach[-1] // config.line_bytes))
        if entry.ram:
            ram = _in_ram(config, word.data, size, loops)
    if instruction.kind == "engine" and len(touched) == 2:
        (dest_first, dest_last), (source_first, source_last) = touched
        if dest_first <= source_last and source_first <= dest_last:
            spans = " and ".join(f"lines {first:,} to {last:,}" for first, last in touched)
            raise FaultError(Fault.OVERLAP, f"the destination and the source overlap: {spans}")
    return Command(instruction, word.immediate(entry.format), operands, counts, reduction, ram)


class Decoder:
    """Follows the stores to the instruction window, and keeps what `param` and `repeat` set."""

    def __init__(self, config: HardwareConfig) -> None:
        self.config = config
        self.parameters = Parameters()
        self.repetition = 0

    def accept(self, word: Word) -> Command | None:
        """None for a control instruction. A FaultError changes nothing."""
        instruction = decode(self.config, word)
        if instruction.kind == "control":
            self._control(instruction, word)
            return None
        command = make_command(self.config, instruction, word, self.parameters, self.repetition)
        self.repetition = 0
        return command

    def _control(self, instruction: Instruction, word: Word) -> None:
        if instruction.name == "repeat":
            self.repetition = word.data
        elif instruction.name == "param":
            name, most = self._parameter(word.dest)
            if word.data > most:
                raise FaultError(
                    Fault.RANGE, f"{name}, {word.data:,}, is out of range (0 to {most:,})"
                )
            self.parameters[word.dest] = word.data

    def _parameter(self, number: int) -> tuple[str, int]:
        """Its name, and its largest value."""
        own = self.config.isa.parameters
        if number in own:
            return own[number].name.upper(), (1 << own[number].bits) - 1
        if number >= len(Parameter):
            numbers = ", ".join([f"0 to {len(Parameter) - 1}", *map(str, sorted(own))])
            raise FaultError(Fault.RANGE, f"the parameter's number is out of range ({numbers})")
        largest = {
            Parameter.OFFSETS: 0xFFFF,
            Parameter.DEST_BYTES: self.config.size_bytes,
            Parameter.SOURCE_BYTES: self.config.size_bytes,
        }
        return Parameter(number).name, largest.get(Parameter(number), 0xFFFF_FFFF)
