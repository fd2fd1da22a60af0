"""Draws one figure against another: series of points, with the cost on a logarithmic axis."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from csram.report import chart
from csram.workloads.published import PublishedCurve

_NARROW_INCHES, _WIDE_INCHES = (4.3, 3.2), (chart.WIDTH_INCHES, 4.1)
_LEGEND_ROW_INCHES = 0.19
_WIDE_LEGEND_COLUMNS = 3
_MARKERS = "osD^vPX"
_MARGIN = 1.6


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    tag: str = ""


@dataclass(frozen=True)
class Scatter:
    title: str
    description: str
    x_label: str
    y_label: str
    series: Mapping[str, Sequence[Mark]]  # a line joins the marks of each
    scale_x: Callable[[Axes], None] = lambda axes: None
    fronts: Sequence[Sequence[Mark]] = ()
    beside: PublishedCurve | None = None


def draw(scatter: Scatter) -> chart.Chart:
    """Narrow enough for a phone or a paper's column, unless a published curve stands beside it."""
    width, height = _WIDE_INCHES if scatter.beside else _NARROW_INCHES
    columns = _WIDE_LEGEND_COLUMNS if scatter.beside else 1
    legend_rows = -(-(len(scatter.series) + bool(scatter.fronts)) // columns)
    with chart.canvas(height + _LEGEND_ROW_INCHES * legend_rows, width) as figure:
        ratios = (5, 3) if scatter.beside else (1,)
        (panels,) = figure.subplots(1, len(ratios), sharey=True, squeeze=False, width_ratios=ratios)
        axes = panels[0]
        axes.set(title=scatter.title, xlabel=scatter.x_label, ylabel=scatter.y_label)
        lines, names = _draw_series(axes, scatter.series), list(map(chart.short, scatter.series))
        if scatter.fronts:
            lines.append(_draw_fronts(axes, scatter.fronts))
            names.append("Pareto front")
        figure.legend(lines, names, loc="outside lower left", ncols=columns)
        axes.margins(x=0.14)
        scatter.scale_x(axes)

        heights = [mark.y for marks in scatter.series.values() for mark in marks]
        if scatter.beside:
            heights += _draw_published(panels[1], scatter.beside)
        for panel in panels:
            panel.set(yscale="log", ylim=(min(heights) / _MARGIN, max(heights) * _MARGIN))
            chart.label_decades(panel.yaxis)
            panel.grid()
        return chart.finish(figure, scatter.description)


def logarithmic(values: Sequence[float]) -> Callable[[Axes], None]:
    def scale(axes: Axes) -> None:
        axes.set(xscale="log", xlim=(min(values) / _MARGIN, max(values) * _MARGIN))
        chart.label_decades(axes.xaxis)

    return scale


def _draw_series(axes: Axes, series: Mapping[str, Sequence[Mark]]) -> list[Line2D]:
    lines = []
    styles = zip(cycle(chart.PALETTE), cycle(_MARKERS), cycle((False, True)))
    for marks, (colour, marker, below) in zip(series.values(), styles, strict=False):
        xs, ys = [mark.x for mark in marks], [mark.y for mark in marks]
        lines += axes.plot(xs, ys, marker=marker, color=colour, markeredgecolor=chart.PAPER)
        lines[-1].set(markersize=8, linewidth=1.4)
        for mark in marks:
            _tag(axes, mark.tag, mark.x, mark.y, below)
    return lines


def _draw_fronts(axes: Axes, fronts: Sequence[Sequence[Mark]]) -> Line2D:
    for front in fronts:
        xs, ys = [mark.x for mark in front], [mark.y for mark in front]
        (line,) = axes.plot(xs, ys, "o:", color=chart.INK, drawstyle="steps-post", zorder=1.9)
        line.set(markersize=13, markerfacecolor="none", markeredgewidth=0.9, linewidth=0.9)
    return line


def _draw_published(axes: Axes, curve: PublishedCurve) -> list[int]:
    areas, cycles = [area for _, area, _ in curve.points], [count for *_, count in curve.points]
    axes.plot(areas, cycles, "o--", color=chart.MUTED, markerfacecolor=chart.PAPER, linewidth=1.2)
    for point in curve.points:
        _tag(axes, *point)
    span = max(areas) - min(areas)
    axes.set_xlim(min(areas) - 0.12 * span, max(areas) + 0.55 * span)
    axes.locator_params(axis="x", nbins=5)
    axes.set(title=f"Published: {curve.title}", xlabel=curve.area_label)
    return cycles


def _tag(axes: Axes, text: str, x: float, y: float, below: bool = False) -> None:
    """Series take the two sides by turns, which keeps close points' tags apart."""
    offset, side = ((-5, -15), "right") if below else ((7, 6), "left")
    if text:
        axes.annotate(
            text, (x, y), offset, textcoords="offset points", ha=side, color=chart.MUTED, size=8.5
        )
