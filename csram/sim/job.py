"""All that one simulation needs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from csram.build.program import Program
from csram.config import HardwareConfig
from csram.sim import tohost

# About twice the longest FrodoKEM operation, the 1344 reference's decapsulation.
DEFAULT_MAX_CYCLES = 1_200_000_000
DEFAULT_SIM = "verilator"
_HOST_SYMBOLS = (*tohost.SYMBOLS, "__stack_limit", "__stack_top")


@dataclass(frozen=True)
class Observer:
    """Attaches a class of sim/harness/observers.h, which sees every cycle."""

    name: str  # RunResult.observed holds its report under this name
    options: Mapping[str, str | int] = field(default_factory=dict)  # it reads NAME.KEY
    # Either of these gives the run a model of its own.
    defines: Mapping[str, int] = field(default_factory=dict)  # for the RTL and the C++
    files: Mapping[str, bytes] = field(default_factory=dict)  # sources added or replaced, by path


@dataclass(frozen=True)
class Job:
    program: Program
    config: HardwareConfig
    loads: Mapping[str, bytes] = field(default_factory=dict)  # by symbol, written before the run
    dumps: tuple[str, ...] = ()  # symbols read after it
    random_bytes: bytes = b""  # what the random register gives, in order
    max_cycles: int = DEFAULT_MAX_CYCLES  # Spike counts an instruction as a cycle
    sim: str = DEFAULT_SIM
    # With a seed, memories and unreset registers start with random contents, not zeros.
    power_on_seed: int | None = None
    observers: tuple[Observer, ...] = ()
    check_bounds: bool = False  # C-SRAM commands must stay within the program's variables
    settings: Mapping[str, str | int] = field(default_factory=dict)  # the simulator's own options

    def stimulus(self) -> Iterator[str | bytes]:
        """All that decides the result, but for the hardware and the simulator.

        The program counts as the bytes that it loads, so a reworded comment changes nothing.
        """
        program = self.program
        places = [program.symbols.get(name) for name in (*self.loads, *self.dumps, *_HOST_SYMBOLS)]
        yield repr((program.entry, program.segments, places))
        yield repr((self.max_cycles, self.power_on_seed, self.observers, self.settings))
        if self.check_bounds:
            yield repr(program.variables)
        yield from (*self.loads.values(), self.random_bytes)
