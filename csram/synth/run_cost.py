"""The record of what one run cost in time, area and energy."""

from collections.abc import Mapping

from pydantic import Field

from csram.support.record import Amount, Count, Record

COMPONENTS = ("core", "ram", "array", "wrapper", "bus")
UM2_PER_MM2 = 1e6

# By part, in um2. The memories are None in a technology with no macros.
Areas = Mapping[str, Amount | None]


def csram_um2(areas: Areas) -> float:
    return (areas.get("wrapper") or 0) + (areas.get("array") or 0)


class SocTiming(Record):
    """csram 0.1 timed each part of the SoC alone, and so reported no path through it."""

    soc_clock_ns: Amount | None = None
    soc_path: dict[str, str] | None = None  # its start and its end
    soc_clock_without_csram_ns: Amount | None = None
    wire_load: str | None = None
    ram_macro: str | None = None

    @property
    def whole_soc(self) -> bool:
        return self.soc_path is not None


class PricedSoc(SocTiming):
    tech: str
    clock_ns: Amount  # that times are stated at
    area_um2: Areas
    ram_macros: Count | None = None
    ram_grown: bool = False  # the program needs more than the RAM that every SoC is timed with

    @property
    def area_mm2(self) -> float:
        return sum(filter(None, self.area_um2.values())) / UM2_PER_MM2


class Energy(Record):
    """Of a whole run, or of one region of it."""

    total_uj: Amount
    cycles: Count = 0
    time_us: Amount
    components_uj: Mapping[str, Amount | None]
    phases_uj: Mapping[str, Amount] = Field(default_factory=dict)
    error_uj: Amount = 0  # the standard error of sampling
    # The total from the first so many windows of each phase.
    settling_uj: Mapping[int, Amount] = Field(default_factory=dict)


class RegionCost(Energy, PricedSoc):
    area_time_mm2_ms: Amount


class RunCost(PricedSoc):
    whole: Energy
    regions: Mapping[str, Energy]

    def of_region(self, name: str | None) -> RegionCost:
        """None stands for the whole run."""
        energy = self.whole if name is None else self.regions[name]
        product = self.area_mm2 * energy.time_us / 1e3
        return RegionCost(**dict(self), **dict(energy), area_time_mm2_ms=product)
