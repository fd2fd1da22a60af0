"""Each point's gain over the best CPU code among the results: in cycles, time and energy."""

from csram.report.methods import method_of
from csram.report.views import Entry, View
from csram.support.table import Cell, Number, Table

_NOTE = (
    "Times less than the baseline takes. Time is at each SoC's own clock. It and energy are"
    " compared only within one technology and one method."
)


def gains_table(view: View) -> Table:
    # A baseline that ran on several kinds of hardware counts at its fastest.
    slowest_first = sorted(view.timed, key=lambda entry: -(entry.measured.cycles or 0))
    fastest = {entry.point.name: entry for entry in slowest_first}
    rows = [
        _row(own, fastest[name])
        for name in reversed(view.workload.baselines(fastest))
        for own in view.timed
        if own is not fastest[name]
    ]
    columns = [view.row_heading, "against", "in cycles", "in time", "in energy"]
    return Table(columns, rows, f"Gains in {view.topic}", _NOTE).without_empty_columns()


def _row(own: Entry, baseline: Entry) -> list[Cell]:
    def gain(before: float | None, after: float | None, alike: bool = True) -> Number:
        return Number(before / after if before and after and alike else None, "{:,.2f}x")

    alike = method_of(own) == method_of(baseline)
    return [
        *(own.label, baseline.label),
        gain(baseline.measured.cycles, own.measured.cycles),
        gain(baseline.time_us(), own.time_us(), alike),
        gain(baseline.energy_uj(), own.energy_uj(), alike),
    ]
