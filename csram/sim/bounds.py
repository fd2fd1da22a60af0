"""Checks that each sequenced or engine command stays within the program's variables."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from io import BytesIO
from typing import Any

from csram.build.program import Program, Symbol
from csram.config.memory_map import CSRAM_BASE
from csram.isa.encoding import Word
from csram.model.command import Decoder, FaultError, Operand
from csram.sim.job import Job

_OPERANDS = {"dest": "the destination", "source1": "source 1", "source2": "source 2"}
# The assembler's marks, and the linker script's.
_NOT_LABELS = ("$", ".L", "__")


def _end(variable: Symbol) -> int:
    return variable.address + variable.size


def _read_variables(program: Program) -> Iterator[Symbol]:
    """`Program.symbols` would not do: it keeps one of the static variables that share a name."""
    # Every run imports this module, and few need these slow imports.
    from elftools.elf.constants import SH_FLAGS
    from elftools.elf.elffile import ELFFile
    from elftools.elf.sections import SymbolTableSection

    sections = list(ELFFile(BytesIO(program.path.read_bytes())).iter_sections())
    by_section: dict[int, list[Symbol]] = {}
    for table in (section for section in sections if isinstance(section, SymbolTableSection)):
        for entry in table.iter_symbols():
            index, size = entry["st_shndx"], entry["st_size"]
            named = entry.name and (size or not entry.name.startswith(_NOT_LABELS))
            if named and isinstance(index, int) and entry["st_info"]["type"] != "STT_TLS":
                symbol = Symbol(entry.name, entry["st_value"], size)
                by_section.setdefault(index, []).append(symbol)
    for index, symbols in by_section.items():
        section = sections[index]
        yield from (symbol for symbol in symbols if symbol.size)
        if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR:
            continue
        # An assembly label with no `.size` reaches to the next symbol, or to its section's end.
        first, end = section["sh_addr"], section["sh_addr"] + section["sh_size"]
        starts = sorted({end, *(symbol.address for symbol in symbols)})
        sized = {symbol.address for symbol in symbols if symbol.size}
        # Of labels that share an address, the last opens an array and the others close one.
        for address, name in {symbol.address: symbol.name for symbol in symbols}.items():
            if address not in sized and first <= address < end:
                yield Symbol(name, address, starts[bisect_right(starts, address)] - address)


class Variables:
    """A program's variables by address. A symbol inside another is a part of that one."""

    def __init__(self, program: Program) -> None:
        found = sorted(_read_variables(program), key=lambda v: (v.address, -v.size))
        self._variables: list[Symbol] = []
        for variable in found:
            if not self._variables or _end(variable) > _end(self._variables[-1]):
                self._variables.append(variable)
        self._starts = [variable.address for variable in self._variables]

    def before(self, address: int) -> Symbol | None:
        """The last that starts at this address or below it."""
        index = bisect_right(self._starts, address)
        return self._variables[index - 1] if index else None

    def holding(self, address: int) -> Symbol | None:
        variable = self.before(address)
        return variable if variable and address < _end(variable) else None

    def on_line(self, address: int, line_bytes: int) -> Symbol | None:
        """The last that has a byte in this address's line."""
        start = address - address % line_bytes
        variable = self.before(start + line_bytes - 1)
        return variable if variable and start < _end(variable) else None


def _runs(operand: Operand, counts: tuple[int, ...], line_bytes: int) -> list[range]:
    """The addresses of each run of consecutive lines, from its first byte touched to its last.

    A loop that steps by a line or less lengthens the run. Any other strides to a new one.
    """
    import numpy as np

    starts = np.zeros(operand.at([count - 1 for count in counts]).stop - operand.start, bool)
    starts[0], length = True, operand.size
    for count, stride in zip(counts, operand.strides, strict=True):
        if stride <= line_bytes:
            length += (count - 1) * stride
            continue
        # Each pass doubles the turns covered, so a loop takes 16 passes at most.
        covered = 1
        while covered < count:
            more = min(covered, count - covered)
            starts[more * stride :] |= starts[: -more * stride]
            covered += more
    firsts = np.flatnonzero(starts) + (CSRAM_BASE + operand.start)
    return [range(first, first + length) for first in firsts.tolist()]


def _amount(number: int, unit: str) -> str:
    return f"{number:,} {unit}" + "s" * (number != 1)


class _Bounds:
    def __init__(self, job: Job) -> None:
        self._decoder, self._variables = Decoder(job.config), Variables(job.program)
        self._line_bytes = job.config.line_bytes
        self._problem = lru_cache(maxsize=4096)(self._find_problem)

    def answer(self, question: dict[str, Any]) -> str:
        word = Word(question["address"], question["value"])
        try:
            command = None if word.address % 4 else self._decoder.accept(word)
        except FaultError:
            return ""  # the hardware refuses it, with a message of its own
        if command is None:
            return ""
        instruction = command.instruction
        is_engine = instruction.kind == "engine"
        if not (is_engine or command.counts):
            return ""
        for field, operand in command.operands.items():
            in_lines = not is_engine and operand.size == self._line_bytes
            if operand.size and (problem := self._problem(operand, command.counts, in_lines)):
                which = "the source" if is_engine and field != "dest" else _OPERANDS[field]
                mode = next(m for m, bits in instruction.modes.items() if bits == word.mode)
                return f"{which} of {instruction.mnemonic(mode)} {problem}"
        return ""

    def _owner(self, address: int) -> Symbol | None:
        return self._variables.on_line(address, self._line_bytes)

    def _line(self, address: int) -> int:
        return (address - CSRAM_BASE) // self._line_bytes

    def _within_one(self, run: range) -> bool:
        owner = self._owner(run.start)
        return owner is not None and self._line(run[-1]) <= self._line(_end(owner) - 1)

    def _find_problem(self, operand: Operand, counts: tuple[int, ...], in_lines: bool) -> str:
        end = operand.at([count - 1 for count in counts]).stop
        if self._within_one(range(CSRAM_BASE + operand.start, CSRAM_BASE + end)):
            return ""
        runs = _runs(operand, counts, self._line_bytes)
        bad = next((i for i, run in enumerate(runs) if not self._within_one(run)), None)
        if bad is None:
            return ""
        start = runs[bad].start
        # A stride that lands in no variable has overrun the one that it left.
        left = start if self._owner(start) or bad == 0 else runs[bad - 1].start
        variable = self._variables.holding(left) or self._owner(left)
        if variable is None:
            return self._stray(start)
        while bad + 1 < len(runs) and not self._owner(runs[bad + 1].start):
            bad += 1
        return self._overrun(variable, runs[bad].stop, in_lines)

    def _overrun(self, variable: Symbol, stop: int, in_lines: bool) -> str:
        size, excess, unit = variable.size, stop - _end(variable), "byte"
        if in_lines:
            first, last = self._line(variable.address), self._line(_end(variable) - 1)
            size, excess, unit = last - first + 1, self._line(stop - 1) - last, "line"
        return f"overruns {variable.name} ({_amount(size, unit)}) by {_amount(excess, unit)}"

    def _stray(self, address: int) -> str:
        problem = f"starts at line {self._line(address):,}, which is in no variable"
        variable = self._variables.before(address)
        if variable is None or variable.address < CSRAM_BASE:
            return problem
        beyond = self._line(address) - self._line(_end(variable) - 1)
        return f"{problem}: {_amount(beyond, 'line')} after the last of {variable.name}"


def bounds_answerer(job: Job) -> Callable[[dict[str, Any]], str]:
    """Takes each store to the instruction window in order, and answers with its problem, if any."""
    return _Bounds(job).answer
