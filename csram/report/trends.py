"""Cycles, time and energy against each value that was swept."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from csram.records.point import Point, labels, traits
from csram.report import chart
from csram.report.scatter import Mark, Scatter, draw
from csram.report.views import CYCLES, INSTRUCTIONS, Measure, View, priced_measures

_MOST_TICKS = 9
_CHARACTERS_ACROSS = 44  # of all the ticks, beyond which they slant
_LOGARITHMIC_SPAN = 4


@dataclass(frozen=True)
class _Axis:
    trait: str  # its key in `traits`
    name: str
    value: Callable[[Point], str | None]


_HARDWARE = _Axis("hardware", "hardware", lambda point: point.config.name)
_SIZES = (
    _Axis("line bits", "line bits", lambda point: str(point.config.line_bits)),
    _Axis("banks", "banks", lambda point: str(point.config.banks)),
)


def _define(name: str) -> _Axis:
    return _Axis(f"-D{name}", name, lambda point: point.defines.get(name))


def _is_swept(axis: _Axis, points: Sequence[Point]) -> bool:
    """Whether some points differ in this and in nothing else."""
    values = defaultdict(set)
    for point in points:
        others = frozenset(item for item in traits(point).items() if item[0] != axis.trait)
        values[point.name, others].add(axis.value(point))
    return any(len(found - {None}) > 1 for found in values.values())


def trend_charts(view: View) -> Iterator[tuple[str, chart.Chart | None]]:
    """Each with the name of its file. Kinds of hardware are the axis only where nothing else is."""
    points = [entry.point for entry in view.entries]
    defines = dict.fromkeys(name for point in points for name in point.defines)
    axes = [axis for axis in (*_SIZES, *map(_define, defines)) if _is_swept(axis, points)]
    costs = [CYCLES if view.timed else INSTRUCTIONS]
    costs += [cost for tech in view.techs for cost in priced_measures(tech)]
    for axis in axes or [_HARDWARE] * _is_swept(_HARDWARE, points):
        for cost in costs:
            words = cost.name, "by", axis.name.replace(" ", "-"), cost.tech
            yield "-".join(filter(None, words)), _trend(view, axis, cost)


def _trend(view: View, axis: _Axis, cost: Measure) -> chart.Chart | None:
    found = [
        (entry.point, value, height)
        for entry in view.entries
        if (value := axis.value(entry.point)) is not None and (height := cost.of(entry))
    ]
    places = _places([value for _, value, _ in found])
    if len(places) < 2:
        return None
    series: dict[str, list[Mark]] = defaultdict(list)
    names = labels([point for point, *_ in found], without=axis.trait)
    for name, (_, value, height) in zip(names, found, strict=True):
        series[name or view.topic].append(Mark(places[value], height))
    return draw(
        Scatter(
            title=chart.subject(view.variant, view.operation),
            description=f"{view.variant} {view.topic}: {cost.name} against {axis.name}",
            x_label=chart.short(axis.name),
            y_label=chart.short(cost.label),
            series={name: sorted(marks, key=lambda m: m.x) for name, marks in series.items()},
            scale_x=lambda axes: _tick(axes, places),
        )
    )


def _number(text: str) -> float | None:
    try:
        number = float(int(text, 16) if text.lower().startswith("0x") else text)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _places(values: Sequence[str]) -> dict[str, float]:
    """Numbers stand to scale, which is logarithmic if they span much. Words are evenly spaced."""
    numbers = {value: number for value in values if (number := _number(value)) is not None}
    if not values or numbers.keys() != set(values):
        return {value: index for index, value in enumerate(dict.fromkeys(values))}
    least, most = min(numbers.values()), max(numbers.values())
    scale = math.log2 if least > 0 and most >= _LOGARITHMIC_SPAN * least else float
    return {value: scale(number) for value, number in sorted(numbers.items(), key=lambda n: n[1])}


def _tick(axes: Axes, places: Mapping[str, float]) -> None:
    shown = list(places)[:: -(-len(places) // _MOST_TICKS)]
    texts = [chart.short(value, 24) for value in shown]
    axes.set_xticks([places[value] for value in shown], texts)
    axes.xaxis.set_minor_locator(NullLocator())
    if max(map(len, texts)) * len(texts) > _CHARACTERS_ACROSS:
        for tick in axes.get_xticklabels():
            tick.set(rotation=30, horizontalalignment="right")
