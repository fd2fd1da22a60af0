"""Any number of records as one set of points, each with the price of its hardware."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from csram.records.counts import Measurement
from csram.records.ext import ExtCheck
from csram.records.point import Point
from csram.records.program import RUN, ProgramRun
from csram.records.reading import Result
from csram.records.sweep import Comparison, Failure, Sweep
from csram.records.synthesis import Synthesis
from csram.synth.run_cost import Areas, SocTiming


@dataclass(frozen=True)
class Price:
    """What one configuration costs in one technology."""

    tech: str
    area_um2: Areas
    clock_ns: float
    timed: SocTiming
    critical_path_ns: float | None = None


def _failure_of(point: Point, error: str) -> Failure:
    return Failure(
        workload=point.workload,
        variant=point.variant,
        defines=dict(point.defines) or None,
        inputs=point.inputs or None,
        op=RUN,
        sim=point.sim,
        config=point.config,
        error=error,
    )


class Results:
    def __init__(self, records: Iterable[Result] = ()) -> None:
        self.points: list[Point] = []
        self.surveys: list[Synthesis] = []
        self.checks: list[ExtCheck] = []
        self.failures: list[Failure] = []
        for record in records:
            self._add(record)

    def _add(self, record: Result) -> None:
        if isinstance(record, Sweep):
            for failure in record.failures:
                self._add_failure(failure)
            for survey in record.syntheses:
                self._add(survey)
        if isinstance(record, Comparison):
            for run in record.runs:
                self._add(run)
        elif isinstance(record, Synthesis):
            self.surveys += [record] * (record not in self.surveys)
            configs = [design.config for design in record.designs.values()]
            self.failures = [f for f in self.failures if f.variant or f.config not in configs]
        elif isinstance(record, ExtCheck):
            self.checks += [record] * (record not in self.checks)
            for point in record.points():
                self._add_point(point)
        elif isinstance(record, ProgramRun) and record.complaint:
            self._add_failure(_failure_of(record.point(), record.complaint))
        else:
            self._add_point(record.point())

    def _add_point(self, point: Point) -> None:
        """A point measured again keeps its place, and takes the newer figures."""
        self.failures = [
            failure
            for failure in self.failures
            if not failure.is_of(point) or point.without(failure.op) == point
        ]
        identity = point.identity
        for index, known in enumerate(self.points):
            if known.identity == identity:
                self.points[index] = point.updating(known)
                return
        self.points.append(point)

    def _add_failure(self, failure: Failure) -> None:
        """It takes the place of what was known of its point, be that figures or another error."""
        known = failure.model_copy(update={"error": ""})
        self.failures = [f for f in self.failures if f.model_copy(update={"error": ""}) != known]
        self.failures.append(failure)
        left = (p.without(failure.op) if failure.is_of(p) else p for p in self.points)
        self.points = [point for point in left if point.ops]

    @property
    def variants(self) -> list[str]:
        return list(dict.fromkeys(point.variant for point in self.points))

    def of_variant(self, variant: str) -> list[Point]:
        return [point for point in self.points if point.variant == variant]

    def prices(self, point: Point) -> dict[str, Price]:
        """By technology, from the point's own energy estimate or any synthesis of its hardware."""
        energies = filter(None, (each.energy for each in point.ops.values()))
        own = {each.tech: Price(each.tech, each.area_um2, each.clock_ns, each) for each in energies}
        designs = [(s.tech, d) for s in self.surveys for d in s.designs.values()]
        found = dict(own)
        # The last one counts, and any that timed the whole SoC before one that did not.
        for tech, design in sorted(designs, key=lambda item: item[1].whole_soc):
            if design.config == point.config:
                price = own.get(tech, Price(tech, design.area_um2, design.soc_clock_ns, design))
                delay_ns = design.critical_path_ns
                found[tech] = replace(price, area_um2=design.area_um2, critical_path_ns=delay_ns)
        return found

    def prices_of(self, point: Point, measured: Measurement) -> dict[str, Price]:
        """An operation with an energy estimate has that technology first, at its own clock."""
        prices, own = self.prices(point), measured.energy
        if not own:
            return prices
        return {own.tech: replace(prices.pop(own.tech), clock_ns=own.clock_ns, timed=own)} | prices
