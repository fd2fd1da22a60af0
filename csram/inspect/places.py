"""Names a trace's addresses, lines and lanes after the program's variables."""

from csram.build.variables import Variables
from csram.config.memory_map import CSRAM_BASE, REGISTER_ADDRESSES
from csram.sim.job import Job

_PERIPHERALS = {address: name for name, address in REGISTER_ADDRESSES.items()}


class Places:
    def __init__(self, job: Job) -> None:
        self._variables, self._line_bytes = Variables(job.program), job.config.line_bytes

    def address(self, address: int) -> str:
        variable = self._variables.holding(address)
        if variable is None:
            return f"{address:08x} {_PERIPHERALS.get(address, '')}".rstrip()
        offset = address - variable.address
        return f"{address:08x} {variable.name}" + (f"+{offset}" if offset else "")

    def line(self, offset: int) -> str:
        """A variable and the number of the line within it, or else the line's own number."""
        address, line_bytes = CSRAM_BASE + offset, self._line_bytes
        variable = self._variables.holding(address) or self._variables.on_line(address, line_bytes)
        name, start = (variable.name, variable.address) if variable else ("csram", CSRAM_BASE)
        return f"{name}[{address // line_bytes - start // line_bytes}]"

    def lane(self, offset: int, size: int) -> str:
        return f"{self.line(offset)}.u{8 * size}[{offset % self._line_bytes // size}]"
