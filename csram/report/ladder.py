"""The ladder: the cycles of each entry and where they go, with published designs below."""

from collections.abc import Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from csram.records.counts import Measurement
from csram.report import chart
from csram.report.views import View
from csram.workloads.published import PublishedDesign

_ROW_INCHES = 0.255
_LEGEND_COLUMNS = 3
_MOST_ROWS = 100  # the longest; the tables have all
_ROOM_FOR_A_FIGURE = 0.3  # of the axis's span


def ladder_chart(view: View, published: Sequence[PublishedDesign] = ()) -> chart.Chart | None:
    measured = sorted(view.timed, key=lambda entry: -(entry.measured.cycles or 0))[:_MOST_ROWS]
    if not measured:
        return None
    ours = [(entry.label, entry.measured.cycles or 0) for entry in measured]
    theirs = [
        (design.name, cycles)
        for design in published
        for operation, cycles in zip(view.workload.operations, design.cycles, strict=True)
        if cycles and operation == view.operation
    ]
    places = [*range(len(ours)), *(len(ours) + 1.2 + row for row in range(len(theirs)))]
    legend_rows = -(-len(view.phases) // _LEGEND_COLUMNS)
    last = max(places[-1], len(ours) + legend_rows if view.phases else 0)
    subject = chart.subject(view.variant, view.operation)

    with chart.canvas(0.9 + _ROW_INCHES * (last + 1)) as figure:
        ratios = (5, 3) if view.phases else (1,)
        (panels,) = figure.subplots(1, len(ratios), sharey=True, squeeze=False, width_ratios=ratios)
        totals = panels[0]
        totals.set_title(f"{subject}: measured cycles")
        totals.set_ylim(last + 0.7, -0.7)
        totals.set_yticks(places, [chart.short(label) for label, _ in ours + theirs])
        for tick in totals.get_yticklabels()[: len(ours)]:
            tick.set(color=chart.INK, fontweight="bold")
        _draw_totals(totals, places, [cycles for _, cycles in ours + theirs], len(ours))
        if view.phases:
            _draw_shares(panels[1], view.phases, [entry.measured for entry in measured])
        figures = "; ".join(f"{label} {cycles:,}" for label, cycles in ours)
        return chart.finish(figure, f"Cycles of {subject}, in total and by phase: {figures}")


def _draw_totals(axes: Axes, places: Sequence[float], cycles: Sequence[int], ours: int) -> None:
    least = min(cycles) / 2
    most = max(cycles) * (max(cycles) / least) ** _ROOM_FOR_A_FIGURE
    axes.set(xscale="log", xlim=(least, most))
    chart.label_decades(axes.xaxis)
    axes.grid(axis="x")
    axes.spines[:].set_visible(False)
    groups = (
        (slice(ours), chart.INK, chart.INK, chart.INK),
        (slice(ours, None), chart.MUTED, chart.PAPER, chart.MUTED),
    )
    for rows, edge, face, ink in groups:
        axes.hlines(places[rows], least, cycles[rows], color=edge, linewidth=1.2, alpha=0.3)
        axes.plot(cycles[rows], places[rows], "o", color=edge, markerfacecolor=face, markersize=7)
        for count, place in zip(cycles[rows], places[rows], strict=True):
            chart.write_beside(axes, f"{count:,}", count, place, ink)
    if len(cycles) > ours:
        heading = "Published by others"
        paper = {"facecolor": chart.PAPER, "linewidth": 0, "pad": 1.5}
        axes.text(least, ours + 0.3, heading, va="center", size=10, weight="bold", bbox=paper)


def _draw_shares(axes: Axes, phases: Sequence[str], measured: Sequence[Measurement]) -> None:
    axes.set_title("Share of each phase")
    start = [0.0] * len(measured)
    bars = []
    for phase, colour in zip(phases, cycle(chart.PALETTE)):
        widths = [_share(each, phase) for each in measured]
        bars.append(axes.barh(range(len(measured)), widths, 0.62, start, color=colour))
        start = [left + width for left, width in zip(start, widths, strict=True)]
    axes.set(xlim=(0, 1), xticks=(0, 0.25, 0.5, 0.75, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[:].set_visible(False)
    axes.spines["bottom"].set_position(("data", len(measured) - 0.5))
    below = (0.5, len(measured) + 0.3)
    frame = axes.get_yaxis_transform()
    axes.legend(
        bars,
        [chart.short(phase, 14) for phase in phases],
        loc="upper center",
        bbox_to_anchor=below,
        bbox_transform=frame,
        ncols=_LEGEND_COLUMNS,
        handlelength=1,
    )


def _share(measured: Measurement, phase: str) -> float:
    counts = measured.phases.get(phase)
    return counts.cycles / measured.cycles if counts and counts.cycles and measured.cycles else 0
