"""Finds the transaction at which the RTL and the model part, and says how."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from csram.config import HardwareConfig
from csram.isa.encoding import Word, disassemble
from csram.isa.parameters import REGISTERS
from csram.isa.table import MODE_BITS, Instruction
from csram.model.machine import Model
from csram.support.errors import RunError
from csram.verify.reference import replay
from csram.verify.testbench import Access, Episode, Outcome, Testbench

_HISTORY = 6


@dataclass(frozen=True)
class Mismatch:
    transaction: str
    where: str  # such as "lane 3 of line 17"
    rtl: str
    model: str
    inputs: dict[str, str]  # the same lane of each source, before the transaction
    history: list[str]  # the transactions just before it

    def __str__(self) -> str:
        rows = {**self.inputs, "RTL": self.rtl, "model": self.model}
        lines = [f"the RTL and the model differ on `{self.transaction}`, in {self.where}"]
        lines += [f"  {name:<9} {value}" for name, value in rows.items()]
        lines += [f"  after     {'; '.join(self.history)}"] if self.history else []
        return "\n".join(lines)


class MismatchError(RunError):
    def __init__(self, mismatch: Mismatch) -> None:
        super().__init__(str(mismatch))
        self.mismatch = mismatch


def describe(config: HardwareConfig, access: Access) -> str:
    address, data, enables, _ = access
    if access.in_window and data is not None and enables == 0b1111 and not address % 4:
        return disassemble(config.isa, Word(address, data))
    line, offset = divmod(address % config.size_bytes, config.line_bytes)
    place = f"{address:#x}" if access.in_window else f"line {line} + {offset & ~3}"
    return f"load {place}" if data is None else f"store {data:#010x} to {place}, {enables:04b}"


def _lane(line: bytes | bytearray, lane: int, size: int) -> str:
    return "0x" + line[lane * size :][:size][::-1].hex()


def _inputs(
    before: Model, instruction: Instruction, word: Word, lane: int, size: int
) -> dict[str, str]:
    entry, line_bytes = instruction.entry, before.config.line_bytes
    inputs = {}
    for name, field in (("a", "source1"), ("b", "source2")):
        if field in entry.operands:
            line = before.memory[getattr(word, field) * line_bytes :][:line_bytes]
            source = before.register if word.mode & MODE_BITS[field] else line
            is_one_lane = entry.lane_source and field == "source2"
            inputs[name] = (
                _lane(source, 0, line_bytes) if is_one_lane else _lane(source, lane, size)
            )
    if entry.accumulates or before.config.isa.operation(instruction).entry.reads_register:
        inputs["register"] = _lane(before.register, lane, size)
    for parameter in before.config.isa.operation(instruction).extension.file.parameter:
        inputs[parameter.name] = f"{before.parameters[parameter.number]:#x}"
    return inputs


def _compare_state(
    before: Model, access: Access, rtl: Outcome, model: Outcome
) -> tuple[str, str, str, dict[str, str]]:
    config, word = before.config, Word(access.address, access.data or 0)
    instruction = config.isa.by_opcode.get(word.opcode) if access.in_window else None
    is_alu = instruction is not None and instruction.kind == "alu"
    size = instruction.width // 8 if instruction and instruction.width != "line" else 4

    # The register comes after the array, as one more line.
    found, wanted = (each.memory + each.register + each.ram for each in (rtl, model))
    first = next(i for i, (x, y) in enumerate(zip(found, wanted, strict=True)) if x != y)
    line, offset = divmod(first, config.line_bytes)
    lane = offset // size
    where = f"{8 * size}-bit lane {lane} of " + (
        "the register" if line == config.lines else f"line {line}"
    )
    if line > config.lines:
        word_start = first // 4 * 4 - config.size_bytes - config.line_bytes
        where = f"the RAM's word at {word_start:#x}, modulo {len(rtl.ram):#x}"
    if before.repetition:
        inputs = {"params": " ".join(f"{before.parameters[r]:#x}" for r in range(REGISTERS))}
    else:
        inputs = _inputs(before, instruction, word, lane, size) if instruction and is_alu else {}
    return where, _lane(found, first // size, size), _lane(wanted, first // size, size), inputs


def locate(testbench: Testbench, episodes: Sequence[Episode], power_on_seed: int) -> Mismatch:
    """The last episode ends differently. Cuts it down to a prefix whose last access is to blame."""
    config, (*earlier, last) = testbench.config, episodes

    def cut(length: int) -> list[Episode]:
        return [*earlier, replace(last, accesses=last.accesses[:length])]

    def outcomes(length: int) -> tuple[Outcome, Outcome]:
        rtl = testbench.play(cut(length), power_on_seed).outcomes[-1]
        return rtl, replay(config, cut(length))[1]

    good, bad = 0, len(last.accesses)
    while bad - good > 1:
        middle = (good + bad) // 2
        rtl, model = outcomes(middle)
        good, bad = (middle, bad) if rtl == model else (good, middle)

    rtl, model = outcomes(bad)
    access, inputs = last.accesses[good], dict[str, str]()
    answers = [pair for pair in zip(rtl.answers, model.answers, strict=True) if len(set(pair)) > 1]
    if not answers:
        where, found, wanted, inputs = _compare_state(
            replay(config, cut(good))[0], access, rtl, model
        )
    elif answers[0][0][1] != answers[0][1][1]:
        where, (found, wanted) = "the fault", (fault.name.lower() for _, fault in answers[0])
    else:
        where, (found, wanted) = "the read data", (f"{data:#010x}" for data, _ in answers[0])
    history = [describe(config, a) for a in last.accesses[:good][-_HISTORY:]]
    return Mismatch(describe(config, access), where, found, wanted, inputs, history)
