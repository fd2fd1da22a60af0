"""Images of RAM and the C-SRAM, which a simulator loads before a run and saves after it."""

from dataclasses import dataclass
from pathlib import Path

from csram.build.program import Program
from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.sim.job import Job
from csram.support.errors import InputError

# The stack starts out as this byte, so that its deepest use shows afterwards.
STACK_PAINT = b"\xa5"


@dataclass
class Memory:
    ram: bytearray
    csram: bytearray

    @classmethod
    def before(cls, job: Job) -> "Memory":
        program, sizes = job.program, (job.config.ram_bytes, job.config.size_bytes)
        if job.power_on_seed is None:
            memory = cls(*map(bytearray, sizes))
        else:
            import numpy as np  # slow to import

            generator = np.random.default_rng(job.power_on_seed)
            memory = cls(*(bytearray(generator.bytes(size)) for size in sizes))
        stack = memory.stack(program)
        if stack is not None and job.power_on_seed is None:
            stack[:] = STACK_PAINT * len(stack)
        for segment in program.segments:
            view = memory.view(segment.address, segment.size, f"a segment of {program.title}")
            view[:] = segment.data.ljust(segment.size, b"\0")
        if not 0 <= program.entry - RAM_BASE < len(memory.ram):
            raise InputError(f"{program.title} starts at {program.entry:#010x}, outside RAM")
        for name, data in job.loads.items():
            view = memory.of_symbol(program, name)
            if len(data) > len(view):
                raise InputError(f"{name} holds {len(view)} bytes, too few to load {len(data)}")
            view[: len(data)] = data
            memory._write_first_values(program, program.symbol(name).address, data)
        for name in job.dumps:
            memory.of_symbol(program, name)
        return memory

    def _write_first_values(self, program: Program, address: int, data: bytes) -> None:
        """Start-up code may copy a variable's first values from its segment's load address."""
        for segment in program.segments:
            offset = address - segment.run_address
            if 0 <= offset < len(segment.data):
                copied = data[: len(segment.data) - offset]
                self.view(segment.address + offset, len(copied), "a segment")[:] = copied

    def view(self, address: int, size: int, what: str) -> memoryview:
        for base, image in ((RAM_BASE, self.ram), (CSRAM_BASE, self.csram)):
            if base <= address and address + size <= base + len(image):
                return memoryview(image)[address - base : address - base + size]
        raise InputError(
            f"{what}, {size} bytes at {address:#010x}, is outside memory: RAM is"
            f" {len(self.ram) // 1024} KiB at {RAM_BASE:#x}, and the C-SRAM"
            f" {len(self.csram) // 1024} KiB at {CSRAM_BASE:#x}"
        )

    def of_symbol(self, program: Program, name: str) -> memoryview:
        symbol = program.variable(name)
        return self.view(symbol.address, symbol.size, name)

    def stack(self, program: Program) -> memoryview | None:
        """The stack of a program that was linked with our runtime."""
        limit, top = (program.symbols.get(name) for name in ("__stack_limit", "__stack_top"))
        if not limit or not top or limit.address != RAM_BASE:
            return None
        return self.view(limit.address, top.address - limit.address, "the stack")

    def write(self, folder: Path) -> None:
        (folder / "ram.bin").write_bytes(self.ram)
        (folder / "csram.bin").write_bytes(self.csram)

    def read(self, folder: Path) -> None:
        self.ram = bytearray((folder / "ram.bin").read_bytes())
        self.csram = bytearray((folder / "csram.bin").read_bytes())
