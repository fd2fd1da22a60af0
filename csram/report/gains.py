"""Each run's gain over the best CPU code among the results: in cycles, time and energy."""

from dataclasses import dataclass

from csram.frodo.cases import Operation
from csram.frodo.implementations import baselines_among
from csram.report.methods import method_of
from csram.report.results import Measurement, Price, Results, labels
from csram.report.table import Cell, Number, Table

_NOTE = (
    "Times less than the baseline takes. Time is at each SoC's own clock. It and energy are"
    " compared only within one technology and one method."
)


@dataclass(frozen=True)
class _Costs:
    label: str
    measured: Measurement
    price: Price | None

    @property
    def method(self) -> tuple[object, ...] | None:
        return method_of(self.measured, self.price) if self.price else None

    @property
    def time_ns(self) -> float | None:
        return self.price.clock_ns * (self.measured.cycles or 0) if self.price else None

    @property
    def energy_uj(self) -> float | None:
        return self.measured.energy.total_uj if self.measured.energy else None


def gains_table(results: Results, variant: str, operation: Operation) -> Table:
    runs = results.of_variant(variant)
    costs = [
        (run.name, _Costs(label, each, results.price_of(run, each)))
        for label, run in zip(labels(runs), runs, strict=True)
        if (each := run.ops.get(operation)) and each.cycles
    ]
    # A baseline that ran on several kinds of hardware counts at its fastest.
    fastest = dict(sorted(costs, key=lambda item: -(item[1].measured.cycles or 0)))
    rows = [
        _row(own, fastest[name])
        for name in reversed(baselines_among(fastest))
        for _, own in costs
        if own is not fastest[name]
    ]
    columns = ["implementation", "against", "in cycles", "in time", "in energy"]
    return Table(columns, rows, f"Gains in {operation}", _NOTE).without_empty_columns()


def _row(own: _Costs, baseline: _Costs) -> list[Cell]:
    def gain(before: float | None, after: float | None, alike: bool = True) -> Number:
        return Number(before / after if before and after and alike else None, "{:,.2f}x")

    alike = own.method == baseline.method
    return [
        *(own.label, baseline.label),
        gain(baseline.measured.cycles, own.measured.cycles),
        gain(baseline.time_ns, own.time_ns, alike),
        gain(baseline.energy_uj, own.energy_uj, alike),
    ]
