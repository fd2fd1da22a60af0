"""The parts that the records of all workloads share."""

import json
from typing import Any, Self

from pydantic import ConfigDict, Field, model_validator

from csram.config import HardwareConfig
from csram.isa.table import InstructionSet, every_builtin
from csram.sim.timeline import Timeline
from csram.support.record import Count, PositiveCount, Record, absent
from csram.synth.run_cost import RegionCost

# Versions by tool. A run of several sources also has each one's flags, under "source_flags".
Tools = dict[str, str | dict[str, str]]


class Config(Record):
    """A copy of the hardware's settings, whose own schema is in csram.config."""

    model_config = ConfigDict(extra="allow")

    name: str
    line_bits: PositiveCount
    banks: PositiveCount

    @model_validator(mode="before")
    @classmethod
    def _with_newer_options(cls, values: Any) -> Any:
        """Hardware that was measured before it had an option had that option's default."""
        match values:
            case {"extensions": list(names), "options": dict(options)}:
                known = InstructionSet(
                    tuple(e for e in every_builtin().extensions if e.name in names)
                )
                newer = {key: known.options[key][0] for key in known.options if key not in options}
                return values | {"options": options | newer}
        return values

    @classmethod
    def of(cls, config: HardwareConfig) -> Self:
        return cls.model_validate(config.to_json())

    @property
    def settings(self) -> dict[str, str]:
        """Those with no field here, as a TOML file would give them."""
        values = dict(self.model_extra or {})
        if isinstance(options := values.pop("options", None), dict):
            values |= {f"options.{name}": value for name, value in options.items()}
        return {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}


class Counts(Record):
    cycles: Count | None  # None from a simulator that counts none
    instructions: Count


class Usage(Counts):
    csram_instructions: Count
    activity: dict[str, Count] = Field(default_factory=dict)  # the C-SRAM's cycles of each kind


class Measurement(Usage):
    """One operation, or one region."""

    phases: dict[str, Counts] = Field(default_factory=dict)
    stack_bytes: Count | None = None
    timeline: Timeline | None = None
    energy: RegionCost | None = absent()
