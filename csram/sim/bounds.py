"""Checks that each sequenced or engine command stays within the program's variables."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from csram.build.program import Symbol
from csram.build.variables import Variables
from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.isa.encoding import Word
from csram.model.command import Decoder, FaultError, Operand, operand_name
from csram.sim.job import Job


def _runs(operand: Operand, counts: tuple[int, ...], line_bytes: int) -> list[range]:
    """The addresses of each run of consecutive lines, from its first byte touched to its last.

    A loop that steps by a line or less lengthens the run. Any other strides to a new one.
    """
    import numpy as np

    # A loop that walks down touches what one would that walks up from its end.
    reach = operand.reach(counts)
    starts = np.zeros(len(reach), bool)
    starts[0], length = True, operand.size
    for count, stride in zip(counts, map(abs, operand.strides), strict=True):
        if stride <= line_bytes:
            length += (count - 1) * stride
            continue
        # Each pass doubles the turns covered, so a loop takes 16 passes at most.
        covered = 1
        while covered < count:
            more = min(covered, count - covered)
            starts[more * stride :] |= starts[: -more * stride]
            covered += more
    firsts = np.flatnonzero(starts) + (CSRAM_BASE + reach.start)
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
        mode = next(m for m, bits in instruction.modes.items() if bits == word.mode)
        if command.ram and (problem := self._ram_problem(command.ram, command.counts)):
            return f"the RAM's side of {instruction.mnemonic(mode)} {problem}"
        for field, operand in command.operands.items():
            in_lines = not is_engine and operand.size == self._line_bytes
            if operand.size and (problem := self._problem(operand, command.counts, in_lines)):
                which = operand_name(instruction, field)
                return f"{which} of {instruction.mnemonic(mode)} {problem}"
        return ""

    def _ram_problem(self, operand: Operand, counts: tuple[int, ...]) -> str:
        """The stack and the heap have no variables to hold it to."""
        variable = self._variables.holding(RAM_BASE + operand.start)
        if variable is None or not operand.size:
            return ""
        reach = operand.reach(counts)
        if RAM_BASE + reach.start < variable.address:
            return self._underrun(variable, RAM_BASE + reach.start, in_lines=False)
        stop = RAM_BASE + reach.stop
        return self._overrun(variable, stop, in_lines=False) if stop > variable.end else ""

    def _owner(self, address: int) -> Symbol | None:
        return self._variables.on_line(address, self._line_bytes)

    def _line(self, address: int) -> int:
        return (address - CSRAM_BASE) // self._line_bytes

    def _within_one(self, run: range) -> bool:
        owner = self._owner(run.start)
        return owner is not None and self._line(run[-1]) <= self._line(owner.end - 1)

    def _find_problem(self, operand: Operand, counts: tuple[int, ...], in_lines: bool) -> str:
        reach = operand.reach(counts)
        if self._within_one(range(CSRAM_BASE + reach.start, CSRAM_BASE + reach.stop)):
            return ""
        runs = _runs(operand, counts, self._line_bytes)
        bad = next((i for i, run in enumerate(runs) if not self._within_one(run)), None)
        if bad is None:
            return ""
        start, first = runs[bad].start, self._owner(CSRAM_BASE + operand.start)
        if first and self._line(start) < self._line(first.address):
            return self._underrun(first, start, in_lines)
        # A stride that lands in no variable has overrun the one that it left.
        left = start if self._owner(start) or bad == 0 else runs[bad - 1].start
        variable = self._variables.holding(left) or self._owner(left)
        if variable is None:
            return self._stray(start)
        while bad + 1 < len(runs) and not self._owner(runs[bad + 1].start):
            bad += 1
        return self._overrun(variable, runs[bad].stop, in_lines)

    def _overrun(self, variable: Symbol, stop: int, in_lines: bool) -> str:
        size, excess, unit = variable.size, stop - variable.end, "byte"
        if in_lines:
            first, last = self._line(variable.address), self._line(variable.end - 1)
            size, excess, unit = last - first + 1, self._line(stop - 1) - last, "line"
        return f"overruns {variable.name} ({_amount(size, unit)}) by {_amount(excess, unit)}"

    def _underrun(self, variable: Symbol, start: int, in_lines: bool) -> str:
        lines = self._line(variable.address) - self._line(start)
        excess = _amount(lines, "line") if in_lines else _amount(variable.address - start, "byte")
        return f"walks back to {excess} before the start of {variable.name}"

    def _stray(self, address: int) -> str:
        problem = f"starts at line {self._line(address):,}, which is in no variable"
        variable = self._variables.before(address)
        if variable is None or variable.address < CSRAM_BASE:
            return problem
        beyond = self._line(address) - self._line(variable.end - 1)
        return f"{problem}: {_amount(beyond, 'line')} after the last of {variable.name}"


def bounds_answerer(job: Job) -> Callable[[dict[str, Any]], str]:
    """Takes each store to the instruction window in order, and answers with its problem, if any."""
    return _Bounds(job).answer
