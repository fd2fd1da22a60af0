"""The technology that a study prices its hardware in."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from csram.support import tools
from csram.support.cache import Input, digest
from csram.support.errors import InputError
from csram.support.resources import PACKAGE, source_dir

# Synthesis is slow to import, so only those who synthesize wait for it.
if TYPE_CHECKING:
    from csram.synth.blocks import Flow
    from csram.synth.energy import Pricing


@dataclass(frozen=True)
class Process:
    """By name, so that each machine of a cluster finds its own copy of the files."""

    tech: str
    clock_ns: float | None = None

    def __post_init__(self) -> None:
        if self.clock_ns is not None and not 0 < self.clock_ns < math.inf:
            raise InputError("--clock-ns must be a positive number of nanoseconds")

    @classmethod
    def find(cls, tech: str | None, download: bool, clock_ns: float | None) -> Self:
        from csram.synth.technology import load_technology

        name = load_technology(tech, download).name
        tools.version("sta")
        # A worker has another working folder.
        return cls(str(Path(tech).resolve()) if tech and Path(tech).is_file() else name, clock_ns)

    def flow(self) -> "Flow":
        from csram.synth.blocks import Flow
        from csram.synth.technology import load_technology

        return Flow(load_technology(self.tech))

    def pricing(self) -> "Pricing":
        from csram.synth.energy import Pricing

        return Pricing(self.flow(), self.clock_ns)

    def inputs(self) -> Iterator[Input]:
        """All that a price depends on, but for the hardware."""
        from csram.synth.cost import tool_versions

        yield json.dumps(self.flow().technology.model_dump(), default=lambda file: digest([file]))
        yield from (repr(self.clock_ns), repr(tool_versions()))
        yield from (source_dir("synth"), source_dir("sim") / "activity", PACKAGE / "synth")
