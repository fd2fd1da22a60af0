"""Cuts the results into views: the measurements that one table or chart sets side by side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from csram.records.counts import Measurement
from csram.records.point import Point, labels
from csram.records.results import Price, Results
from csram.synth.run_cost import UM2_PER_MM2, csram_um2
from csram.workloads.registry import workload_called
from csram.workloads.workload import AnyWorkload


@dataclass(frozen=True)
class Entry:
    """One operation or region of one point."""

    label: str
    point: Point
    operation: str
    measured: Measurement
    prices: Mapping[str, Price]  # by technology; that of its energy comes first

    @property
    def price(self) -> Price | None:
        return next(iter(self.prices.values()), None)

    @property
    def version(self) -> str | None:
        return self.point.version(self.operation)

    def _price_in(self, tech: str | None) -> Price | None:
        return self.price if tech is None else self.prices.get(tech)

    def time_us(self, tech: str | None = None) -> float | None:
        price, cycles = self._price_in(tech), self.measured.cycles
        return cycles * price.clock_ns / 1e3 if price and cycles else None

    def energy_uj(self, tech: str | None = None) -> float | None:
        energy = self.measured.energy
        return energy.total_uj if energy and tech in (None, energy.tech) else None

    def area_mm2(self, tech: str | None = None) -> float | None:
        """The C-SRAM's."""
        price = self._price_in(tech)
        return csram_um2(price.area_um2) / UM2_PER_MM2 if price else None


@dataclass(frozen=True)
class Measure:
    """Something that an entry costs."""

    name: str
    of: Callable[[Entry], float | None]
    unit: str = ""
    tech: str = ""

    @property
    def label(self) -> str:
        return f"{self.name}, {self.unit} in {self.tech}" if self.unit else self.name


CYCLES = Measure("cycles", lambda entry: entry.measured.cycles)
INSTRUCTIONS = Measure("instructions", lambda entry: entry.measured.instructions)


def priced_measures(tech: str) -> tuple[Measure, Measure]:
    return (
        Measure("time", lambda entry: entry.time_us(tech), "µs", tech),
        Measure("energy", lambda entry: entry.energy_uj(tech), "µJ", tech),
    )


@dataclass(frozen=True)
class View:
    """One operation or region across points; or, with no operation, the regions of one point."""

    workload: AnyWorkload
    variant: str
    operation: str | None
    entries: Sequence[Entry]

    @property
    def row_heading(self) -> str:
        if self.operation is None:
            return "region"
        return "point" if self.workload.has_own_regions else "implementation"

    @property
    def topic(self) -> str:
        return "each region" if self.operation is None else self.operation

    @property
    def timed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.measured.cycles]

    @property
    def techs(self) -> list[str]:
        return list(dict.fromkeys(tech for entry in self.entries for tech in entry.prices))

    @property
    def phases(self) -> list[str]:
        """The workload's own, or those that a program has marked."""
        marked = (name for entry in self.timed for name in entry.measured.phases)
        found = list(dict.fromkeys((*self.workload.phases, *marked)))
        return found if len(found) > 1 else []


def workload_of(points: Sequence[Point]) -> AnyWorkload:
    return workload_called(points[0].workload)


def operations_of(points: Sequence[Point]) -> list[str]:
    """In the workload's order, or else as they come."""
    found = dict.fromkeys(name for point in points for name in point.ops)
    declared = workload_of(points).operations * (not workload_of(points).has_own_regions)
    return list(dict.fromkeys((*(name for name in declared if name in found), *found)))


def entry(results: Results, label: str, point: Point, operation: str) -> Entry:
    measured = point.ops[operation]
    return Entry(label, point, operation, measured, results.prices_of(point, measured))


def entries(results: Results, variant: str) -> Iterator[Entry]:
    """Point by point."""
    points = results.of_variant(variant)
    for label, point in zip(labels(points), points, strict=True):
        for operation in operations_of([point]):
            yield entry(results, label, point, operation)


def views(results: Results, variant: str) -> list[View]:
    points = results.of_variant(variant)
    workload, operations = workload_of(points), operations_of(points)
    if workload.has_own_regions and len(points) == 1:
        regions = [entry(results, name, points[0], name) for name in operations]
        return [View(workload, variant, None, regions)]
    every = list(entries(results, variant))
    return [
        View(workload, variant, name, [each for each in every if each.operation == name])
        for name in operations
    ]
