"""Finds the variable that an address lies in."""

from bisect import bisect_right

from csram.build.program import Program, Symbol


class Variables:
    """A program's variables by address. A symbol inside another is a part of that one."""

    def __init__(self, program: Program) -> None:
        found = sorted(program.variables, key=lambda v: (v.address, -v.size))
        self._variables: list[Symbol] = []
        for variable in found:
            if not self._variables or variable.end > self._variables[-1].end:
                self._variables.append(variable)
        self._starts = [variable.address for variable in self._variables]

    def before(self, address: int) -> Symbol | None:
        """The last that starts at this address or below it."""
        index = bisect_right(self._starts, address)
        return self._variables[index - 1] if index else None

    def holding(self, address: int) -> Symbol | None:
        variable = self.before(address)
        return variable if variable and address < variable.end else None

    def on_line(self, address: int, line_bytes: int) -> Symbol | None:
        """The last that has a byte in this address's line."""
        start = address - address % line_bytes
        variable = self.before(start + line_bytes - 1)
        return variable if variable and start < variable.end else None
