"""Words the events of sim/inspect/tracer.h, with disassembly, source lines, symbols and lanes."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from csram.build.debug_info import SourceLines
from csram.build.program import Program
from csram.inspect.places import Places
from csram.inspect.settings import settings
from csram.isa.encoding import Word, disassemble
from csram.isa.table import MODE_BITS, Instruction
from csram.sim.job import Job
from csram.support import tools
from csram.support.writing import writing

_LISTING_LINE = re.compile(r"^\s*([0-9a-f]{8}):\t([^#\n]*)", re.MULTILINE)
_ALU_STALLS = ("bank", "hazard", "latency")
_INDENT = " " * 22
_REGISTERS = (
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{n}" for n in range(8)),
    *(f"s{n}" for n in range(2, 12)),
    *(f"t{n}" for n in range(3, 7)),
)
_ORDER_IN_A_CYCLE = ("alu", "accept", "retire", "engine")


def _listing(program: Program) -> dict[int, str]:
    tools.version(tools.RISCV_OBJDUMP)
    command = [tools.RISCV_OBJDUMP, "-d", "--no-show-raw-insn", str(program.path.absolute())]
    listing = _LISTING_LINE.findall(tools.run_tool(command, "disassembling"))
    return {int(address, 16): " ".join(text.split()) for address, text in listing}


def _lanes(line: str, width: int | str) -> str:
    """Hexadecimal lanes, lane 0 first. An operation on whole lines shows 32 bits at a time."""
    data, size = bytes.fromhex(line), width // 8 if isinstance(width, int) else 4
    return " ".join(data[at : at + size][::-1].hex() for at in range(0, len(data), size))


def _turn(turn: str) -> str:
    return "" if turn == "-" else "turn " + turn.replace("/", " of ").replace(",", ", ")


def _operand(name: str, lanes: str, is_written: bool = False) -> str:
    return f"{_INDENT}{'->' if is_written else '  '} {name:<20} {lanes}"


class _Wording:
    def __init__(self, job: Job) -> None:
        self.config, self.listing = job.config, _listing(job.program)
        self.places = Places(job)
        lines = SourceLines(job.program)

        @cache
        def source(pc: int) -> str:
            return " ".join(filter(None, (lines.at(pc), job.program.function_at(pc))))

        self.source = source

    def row(self, cycle: str, pc: str, unit: str, text: str, values: str, note: str = "") -> str:
        label, text = unit or f"{int(pc):08x}", f"{text:<24}  {values}"
        return (
            f"{cycle:>10}  {label:<8}  {text:<72}  {self.source(int(pc))}{note and f'  ({note})'}"
        )

    def retire(
        self, cycle: str, pc: str, waited: str, cause: str, access: str, *fields: str
    ) -> Iterator[str]:
        address, size, value, *writes = map(int, fields)
        values = []
        if access != "none":
            moved = f"{value:0{2 * size}x}" if size else "?"
            values.append(f"{access} [{self.places.address(address)}]={moved}")
        for register, written in (writes[:2], writes[2:]):
            if register:
                values.append(f"{_REGISTERS[register]}={written:08x}")
        note = "" if waited == "0" else f"waited {waited}: {cause}"
        yield self.row(cycle, pc, "", self.listing.get(int(pc), "?"), " ".join(values), note)

    def accept(self, cycle: str, pc: str, word: Word, waited: str) -> Iterator[str]:
        isa, line_bytes = self.config.isa, self.config.line_bytes
        text, values = settings(isa, word) or (
            disassemble(isa, word, lambda line: self.places.line(line * line_bytes)),
            "",
        )
        yield self.row(
            cycle, pc, "accept", text, values, "" if waited == "0" else f"waited {waited}"
        )

    def in_memory(
        self, offset: str, line: str, width: int | str, lane_bytes: int = 0
    ) -> tuple[str, str]:
        """An operand's name and lanes."""
        if not lane_bytes:
            return self.places.line(int(offset)), _lanes(line, width)
        lane = int(offset) % self.config.line_bytes // lane_bytes
        return self.places.lane(int(offset), lane_bytes), _lanes(line, 8 * lane_bytes).split()[lane]

    def alu(
        self, cycle: str, pc: str, word: Word, turn: str, role: str, issued: str, *fields: str
    ) -> Iterator[str]:
        instruction = self.config.isa.by_opcode[word.opcode]
        entry, width = instruction.entry, instruction.width
        dest, source1, source2, *stalled, a, b, third, addend, result, to_register = fields
        stalls = zip(_ALU_STALLS, stalled, strict=True)
        notes = [f"issued {issued}", *(f"stalled {n}: {why}" for why, n in stalls if n != "0")]
        when = f"before {_turn(turn)}" if role == "fetch" else _turn(turn)
        yield self.row(cycle, pc, "alu", _mnemonic(instruction, word), when, ", ".join(notes))

        lane = instruction.lane_bytes if entry.has_lane_operand else 0
        register = "register" if role == "plain" else "accumulator"
        if role == "fetch":
            yield _operand(*self.in_memory(source1, a, width))
        else:
            operation = self.config.isa.operation(instruction)
            # `sum16` executes `copy`, which has no lanes of its own.
            inputs = width if operation.width == "line" else operation.width
            sources = (
                ("source1", source1, a, 0),
                ("source2", source2, b, lane * entry.lane_source),
            )
            for field, offset, line, lane_bytes in sources:
                if field in entry.operands and word.mode & MODE_BITS[field]:
                    yield _operand("register", _lanes(line, inputs))
                elif field in entry.operands:
                    yield _operand(*self.in_memory(offset, line, inputs, lane_bytes))
            if operation.entry.reads_register:
                yield _operand("register", _lanes(third, inputs))
            if entry.accumulates:
                yield _operand(register, _lanes(addend, width))
        if to_register == "1":
            yield _operand(register, _lanes(result, width), is_written=True)
        elif "dest" in entry.operands:
            yield _operand(
                *self.in_memory(dest, result, width, lane * entry.lane_dest), is_written=True
            )

    def engine(self, cycle: str, pc: str, word: Word, turn: str, *fields: str) -> Iterator[str]:
        instruction = self.config.isa.by_opcode[word.opcode]
        writes, offset, first, last, line = fields
        yield self.row(cycle, pc, "engine", _mnemonic(instruction, word), _turn(turn))
        part = f"byte {first}" if first == last else f"bytes {first} to {last}"
        yield f"{_operand(*self.in_memory(offset, line, 8), writes == '1')}  ({part})"

    def lines(self, events: Iterable[list[str]]) -> Iterator[str]:
        kinds: dict[str, Callable[..., Iterator[str]]]
        kinds = {"accept": self.accept, "alu": self.alu, "engine": self.engine}
        for kind, cycle, pc, *fields in events:
            if kind == "retire":
                yield from self.retire(cycle, pc, *fields)
            else:
                word = Word(int(fields[0]), int(fields[1]))
                yield from kinds[kind](cycle, pc, word, *fields[2:])


def _mnemonic(instruction: Instruction, word: Word) -> str:
    return instruction.mnemonic(
        next(m for m, bits in instruction.modes.items() if bits == word.mode)
    )


def _events(path: Path, of_core: bool) -> Iterator[list[str]]:
    with path.open() as lines:
        for line in lines:
            if line.startswith("retire") == of_core:
                yield line.split()


def _in_order(path: Path) -> Iterator[list[str]]:
    """The core's events are written late, once their values are known, so they are read apart."""
    return heapq.merge(
        _events(path, of_core=True),
        _events(path, of_core=False),
        key=lambda event: (int(event[1]), _ORDER_IN_A_CYCLE.index(event[0])),
    )


def trace_writer(job: Job, events: Path, path: Path) -> Callable[[], None]:
    """Disassembles before the run: afterwards, the signal that ended it could kill the tool."""
    return partial(_write, _Wording(job), events, path)


def _write(wording: _Wording, events: Path, path: Path) -> None:
    """Ctrl-C keeps the lines so far."""
    stopped = None
    with writing(path) as trace:
        try:
            for line in wording.lines(_in_order(events)):
                trace.write(f"{line.rstrip()}\n".encode())
        except KeyboardInterrupt as interruption:
            stopped = interruption
    if stopped:
        raise stopped
