"""All that one simulation needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from csram.config import HardwareConfig
from csram.program import Program

# About twice the longest FrodoKEM operation, the 1344 reference's decapsulation.
DEFAULT_MAX_CYCLES = 1_200_000_000


@dataclass(frozen=True)
class Sampling:
    """Asks the RTL simulator for the signal samples that csram.synth prices."""

    probes: tuple[str, ...]  # the names of the variables that must stay readable
    folder: Path  # holds `plan`, and receives `samples`


@dataclass(frozen=True)
class Job:
    program: Program
    config: HardwareConfig
    loads: Mapping[str, bytes] = field(default_factory=dict)  # by symbol, written before the run
    dumps: tuple[str, ...] = ()  # symbols read after it
    random_bytes: bytes = b""  # what the random register gives, in order
    max_cycles: int = DEFAULT_MAX_CYCLES
    sim: str = "verilator"
    # With a seed, memories and unreset registers start with random contents, not zeros.
    power_on_seed: int | None = None
    sampling: Sampling | None = None
