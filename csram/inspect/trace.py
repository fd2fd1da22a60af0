"""Words the events of sim/inspect/tracer.h, with disassembly, source lines, symbols and lanes."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from csram.build.debug_info import SourceLines
from csram.build.program import Program
from csram.config.memory_map import CSRAM_BASE
from csram.isa.encoding import Word, disassemble
from csram.isa.table import MODE_BITS, Instruction
from csram.sim.job import Job
from csram.support import tools

_LISTING_LINE = re.compile(r"^\s*([0-9a-f]{8}):\t([^#\n]*)", re.MULTILINE)
_ALU_STALLS = ("bank", "hazard", "latency")
_INDENT = " " * 22


def _listing(program: Program) -> dict[int, str]:
    command = [tools.RISCV_OBJDUMP, "-d", "--no-show-raw-insn", str(program.path.absolute())]
    listing = _LISTING_LINE.findall(tools.run_tool(command, "disassembling"))
    return {int(address, 16): " ".join(text.split()) for address, text in listing}


def _lanes(line: str, width: int | str) -> str:
    """Hexadecimal lanes, lane 0 first. An operation on whole lines shows 32 bits at a time."""
    data, size = bytes.fromhex(line), width // 8 if isinstance(width, int) else 4
    return " ".join(data[at : at + size][::-1].hex() for at in range(0, len(data), size))


class _Wording:
    def __init__(self, job: Job) -> None:
        self.config, self.listing = job.config, _listing(job.program)
        symbols = job.program.symbols.values()
        self.variables = sorted((s.address, s.size, s.name) for s in symbols if s.size)
        lines = SourceLines(job.program)

        @cache
        def source(pc: int) -> str:
            return " ".join(filter(None, (lines.at(pc), job.program.function_at(pc))))

        self.source = source

    def place(self, offset: int) -> str:
        """A variable and the number of the line within it, or else the line's own number."""
        address, line_bytes = CSRAM_BASE + offset, self.config.line_bytes
        index = bisect_right(self.variables, address, key=lambda variable: variable[0])
        start, size, name = self.variables[index - 1] if index else (0, 0, "")
        if address >= start + size:
            start, name = CSRAM_BASE, "csram"
        line, byte = divmod(address - start, line_bytes)
        return f"{name}[{line}]" + (f".u16[{byte // 2}]" if byte else "")

    def row(self, cycle: str, pc: str, unit: str, text: str, note: str) -> str:
        label = unit or f"{int(pc):08x}"
        return (
            f"{cycle:>10}  {label:<8}  {text:<44}  {self.source(int(pc))}{note and f'  ({note})'}"
        )

    def retire(self, cycle: str, pc: str, waited: str, cause: str) -> Iterator[str]:
        note = "" if waited == "0" else f"waited {waited}: {cause}"
        yield self.row(cycle, pc, "", self.listing.get(int(pc), "?"), note)

    def accept(self, cycle: str, pc: str, word: Word, waited: str) -> Iterator[str]:
        line_bytes = self.config.line_bytes
        text = disassemble(self.config.isa, word, lambda line: self.place(line * line_bytes))
        yield self.row(cycle, pc, "accept", text, "" if waited == "0" else f"waited {waited}")

    def alu(self, cycle: str, pc: str, word: Word, issued: str, *fields: str) -> Iterator[str]:
        instruction = self.config.isa.by_opcode[word.opcode]
        offsets = dict(zip(MODE_BITS, map(int, fields[:3]), strict=True))
        stalls = zip(_ALU_STALLS, fields[3:6], strict=True)
        notes = [f"issued {issued}", *(f"stalled {n}: {why}" for why, n in stalls if n != "0")]
        yield self.row(cycle, pc, "alu", _mnemonic(instruction, word), ", ".join(notes))
        inputs = self.config.isa.operation(instruction).width
        for field, line in zip(("source1", "source2", "dest"), fields[6:], strict=True):
            if field in instruction.entry.operands:
                name = "register" if word.mode & MODE_BITS[field] else self.place(offsets[field])
                arrow, width = ("->", instruction.width) if field == "dest" else ("  ", inputs)
                yield f"{_INDENT}{arrow} {name:<20} {_lanes(line, width)}"

    def engine(
        self, cycle: str, pc: str, word: Word, writes: str, offset: str, line: str
    ) -> Iterator[str]:
        instruction = self.config.isa.by_opcode[word.opcode]
        yield self.row(cycle, pc, "engine", _mnemonic(instruction, word), "")
        arrow = "->" if writes == "1" else "  "
        yield f"{_INDENT}{arrow} {self.place(int(offset)):<20} {_lanes(line, 8)}"

    def lines(self, events: Iterable[str]) -> Iterator[str]:
        kinds: dict[str, Callable[..., Iterator[str]]]
        kinds = {"accept": self.accept, "alu": self.alu, "engine": self.engine}
        for kind, cycle, pc, *fields in map(str.split, events):
            if kind == "retire":
                yield from self.retire(cycle, pc, *fields)
            else:
                word = Word(int(fields[0]), int(fields[1]))
                yield from kinds[kind](cycle, pc, word, *fields[2:])


def _mnemonic(instruction: Instruction, word: Word) -> str:
    return instruction.mnemonic(
        next(m for m, bits in instruction.modes.items() if bits == word.mode)
    )


def write_trace(job: Job, events: Path, path: Path) -> None:
    with events.open() as source, path.open("w", encoding="utf-8") as trace:
        trace.writelines(f"{line.rstrip()}\n" for line in _Wording(job).lines(source))
