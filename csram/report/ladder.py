"""The ladder: each implementation's cycles and where they go, with published designs below."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from csram.frodo.cases import Operation
from csram.frodo.runs import PHASES
from csram.report import chart
from csram.report.published import PublishedDesign
from csram.report.results import Measurement, Run, labels

_ROW_INCHES = 0.255
_LEGEND_ROWS = 2
_ROOM_FOR_A_FIGURE = 0.3  # of the axis's span


def ladder_chart(
    runs: Sequence[Run], operation: Operation, published: Sequence[PublishedDesign]
) -> chart.Chart | None:
    measured = [
        (label, each.cycles, each)
        for label, run in zip(labels(runs), runs, strict=True)
        if (each := run.ops.get(operation)) and each.cycles
    ]
    if not measured:
        return None
    measured.sort(key=lambda row: -row[1])
    ours = [(label, cycles) for label, cycles, _ in measured]
    theirs = [(each.name, cycles) for each in published if (cycles := each.cycles_of(operation))]
    places = [*range(len(ours)), *(len(ours) + 1.2 + row for row in range(len(theirs)))]
    last = max(places[-1], len(ours) + _LEGEND_ROWS)
    subject = f"{chart.short(runs[0].variant)} {operation}"

    with chart.canvas(0.9 + _ROW_INCHES * (last + 1)) as figure:
        totals, shares = figure.subplots(1, 2, sharey=True, width_ratios=(5, 3))
        totals.set_title(f"{subject}: measured cycles")
        totals.set_ylim(last + 0.7, -0.7)
        totals.set_yticks(places, [chart.short(label) for label, _ in ours + theirs])
        for tick in totals.get_yticklabels()[: len(ours)]:
            tick.set(color=chart.INK, fontweight="bold")
        _draw_totals(totals, places, [cycles for _, cycles in ours + theirs], len(ours))
        _draw_shares(shares, [each for *_, each in measured])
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


def _draw_shares(axes: Axes, measured: Sequence[Measurement]) -> None:
    axes.set_title("Share of each phase")
    start = [0.0] * len(measured)
    for phase, colour in zip(PHASES, chart.PALETTE, strict=False):
        widths = [_share(each, phase) for each in measured]
        axes.barh(range(len(measured)), widths, 0.62, start, color=colour, label=phase)
        start = [left + width for left, width in zip(start, widths, strict=True)]
    axes.set(xlim=(0, 1), xticks=(0, 0.25, 0.5, 0.75, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[:].set_visible(False)
    axes.spines["bottom"].set_position(("data", len(measured) - 0.5))
    below = (0.5, len(measured) + 0.3)
    frame = axes.get_yaxis_transform()
    axes.legend(
        loc="upper center", bbox_to_anchor=below, bbox_transform=frame, ncols=3, handlelength=1
    )


def _share(measured: Measurement, phase: str) -> float:
    counts = measured.phases.get(phase)
    return counts.cycles / measured.cycles if counts and counts.cycles and measured.cycles else 0
