"""The record of what one run cost in time, area and energy."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

COMPONENTS = ("core", "ram", "array", "wrapper", "bus")


@dataclass(frozen=True)
class Energy:
    """Of a whole run, or of one region of it."""

    cycles: int
    time_us: float
    components_uj: Mapping[str, float | None]  # None for memories in a technology with no macros
    phases_uj: Mapping[str, float]
    error_uj: float  # the standard error of sampling
    settling_uj: Mapping[int, float]  # the total from the first so many windows of each phase

    @property
    def total_uj(self) -> float:
        return sum(filter(None, self.components_uj.values()))

    def to_json(self) -> dict[str, Any]:
        return {"total_uj": self.total_uj, **asdict(self)}


@dataclass(frozen=True)
class RunCost:
    tech: str
    clock_ns: float
    area_um2: Mapping[str, float | None]  # by component
    ram_macros: int | None
    ram_grown: bool  # the program needs more than the RAM that every SoC has, and is timed with
    timing: Mapping[str, Any]  # SocCost.timing_json()
    whole: Energy
    regions: Mapping[str, Energy]

    @property
    def area_mm2(self) -> float:
        return sum(filter(None, self.area_um2.values())) / 1e6

    def to_json(self) -> dict[str, Any]:
        regions = {name: energy.to_json() for name, energy in self.regions.items()}
        return self._hardware_json() | {"whole": self.whole.to_json(), "regions": regions}

    def region_json(self, name: str) -> dict[str, Any]:
        energy = self.regions[name]
        product = self.area_mm2 * energy.time_us / 1e3
        return self._hardware_json() | energy.to_json() | {"area_time_mm2_ms": product}

    def _hardware_json(self) -> dict[str, Any]:
        others = ("timing", "whole", "regions")
        return {key: v for key, v in asdict(self).items() if key not in others} | dict(self.timing)
