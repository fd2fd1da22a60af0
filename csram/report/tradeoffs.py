"""Cycles against area and against energy."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from csram.frodo.cases import Operation
from csram.report import chart
from csram.report.published import HOWE_DESIGNS, HOWE_N, designs_for
from csram.report.results import Results, Run
from csram.report.tables import UM2_PER_MM2

_HEIGHT_INCHES = 4.3
_MARKERS = "osD^vPX"
_MARGIN = 1.6


@dataclass(frozen=True)
class _Point:
    run: Run
    cycles: int
    cost: float


def area_chart(
    results: Results, variant: str, operation: Operation, tech: str
) -> chart.Chart | None:
    priced = [
        (run, each.cycles, price.area_um2)
        for run in results.of_variant(variant)
        if (each := run.ops.get(operation)) and each.cycles
        if (price := results.prices(run).get(tech))
    ]
    if not priced:
        return None
    points = [_Point(run, cycles, area.csram / UM2_PER_MM2) for run, cycles, area in priced]
    has_array = all(area.array for *_, area in priced)
    what = "C-SRAM, array and wrapper" if has_array else "C-SRAM's wrapper alone"
    with_howe = any(design.n == HOWE_N for design in designs_for(variant))
    subject = f"{chart.short(variant)} {operation}"

    with chart.canvas(_HEIGHT_INCHES) as figure:
        ratios = (5, 3) if with_howe else (1,)
        (panels,) = figure.subplots(1, len(ratios), sharey=True, squeeze=False, width_ratios=ratios)
        panels[0].set(title=f"{subject}: measured", xlabel=f"{what}, mm² in {chart.short(tech)}")
        _draw_points(figure, panels[0], points)
        cycles = [point.cycles for point in points]
        if with_howe:
            cycles += _draw_howe(panels[1], operation)
        _frame(panels, cycles)
        return chart.finish(figure, f"Cycles of {subject} against area in {tech}")


def energy_chart(
    results: Results, variant: str, operation: Operation, tech: str
) -> chart.Chart | None:
    points = [
        _Point(run, each.cycles, each.energy.total_uj)
        for run in results.of_variant(variant)
        if (each := run.ops.get(operation)) and each.cycles
        if each.energy and each.energy.tech == tech and each.energy.total_uj
    ]
    if not points:
        return None
    subject = f"{chart.short(variant)} {operation}"
    with chart.canvas(_HEIGHT_INCHES) as figure:
        axes = figure.subplots()
        axes.set(title=f"{subject}: measured", xlabel=f"energy, µJ in {chart.short(tech)}")
        _draw_points(figure, axes, points)
        costs = [point.cost for point in points]
        axes.set(xscale="log", xlim=(min(costs) / _MARGIN, max(costs) * _MARGIN))
        chart.label_decades(axes.xaxis)
        _frame([axes], [point.cycles for point in points])
        return chart.finish(figure, f"Cycles of {subject} against energy in {tech}")


def _series(points: Sequence[_Point]) -> Mapping[str, list[_Point]]:
    """Points that differ only in line width."""
    banks_vary = len({point.run.config.banks for point in points}) > 1
    series = defaultdict(list)
    for point in points:
        config = point.run.config
        name = f"{point.run.name} on {config.name}" + f", {config.banks} banks" * banks_vary
        series[name].append(point)
    return series


def _draw_points(figure: Figure, axes: Axes, points: Sequence[_Point]) -> None:
    series = _series(points)
    widths_vary = len({point.run.config.line_bits for point in points}) > 1
    lines = []
    styles = zip(cycle(chart.PALETTE), cycle(_MARKERS), cycle((False, True)))
    for members, (colour, marker, below) in zip(series.values(), styles, strict=False):
        members.sort(key=lambda point: point.run.config.line_bits)
        costs, cycles = [point.cost for point in members], [point.cycles for point in members]
        lines += axes.plot(costs, cycles, marker=marker, color=colour, markeredgecolor=chart.PAPER)
        lines[-1].set(markersize=8, linewidth=1.4)
        for point in members:
            if len(members) > 1 or (widths_vary and point.run.config.line_bits != 128):
                _tag(axes, f"{point.run.config.line_bits} bits", point.cost, point.cycles, below)
    axes.margins(x=0.14)
    figure.legend(lines, map(chart.short, series), loc="outside lower left", ncols=4)


def _draw_howe(axes: Axes, operation: Operation) -> list[int]:
    slices = [design.slices_of(operation) for design in HOWE_DESIGNS]
    cycles = [design.cycles_of(operation) for design in HOWE_DESIGNS]
    axes.plot(slices, cycles, "o--", color=chart.MUTED, markerfacecolor=chart.PAPER, linewidth=1.2)
    for design, x, y in zip(HOWE_DESIGNS, slices, cycles, strict=True):
        _tag(axes, f"{design.multipliers} multiplier{'s' * (design.multipliers > 1)}", x, y)
    span = max(slices) - min(slices)
    axes.set_xlim(min(slices) - 0.12 * span, max(slices) + 0.55 * span)
    axes.locator_params(axis="x", nbins=5)
    axes.set(
        title="Published: Howe et al., 2021", xlabel="Artix-7 slices; Trivium, so not FrodoKEM"
    )
    return cycles


def _tag(axes: Axes, text: str, x: float, y: float, below: bool = False) -> None:
    """Series take the two sides by turns, which keeps close points' tags apart."""
    offset, side = ((-4, -14), "right") if below else ((6, 4), "left")
    axes.annotate(
        text, (x, y), offset, textcoords="offset points", ha=side, color=chart.MUTED, size=8.5
    )


def _frame(panels: Iterable[Axes], cycles: Sequence[int]) -> None:
    for index, axes in enumerate(panels):
        axes.set(yscale="log", ylim=(min(cycles) / _MARGIN, max(cycles) * _MARGIN))
        chart.label_decades(axes.yaxis)
        axes.grid()
        if index == 0:
            axes.set_ylabel("cycles")
