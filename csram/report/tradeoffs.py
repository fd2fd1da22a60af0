"""Cycles, time and energy against area, and cycles against energy."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from csram.records.point import labels
from csram.report import chart
from csram.report.pareto import fronts
from csram.report.scatter import Mark, Scatter, draw, logarithmic
from csram.report.views import CYCLES, Entry, Measure, View, priced_measures


def tradeoff_charts(view: View) -> Iterator[tuple[str, chart.Chart | None]]:
    """Each with the name of its file."""
    for tech in view.techs:
        time, energy = priced_measures(tech)
        yield f"area-{tech}", area_chart(view, CYCLES, tech)
        if len(view.entries) > 1:
            for cost in (time, energy):
                yield f"{cost.name}-by-area-{tech}", area_chart(view, cost, tech)
        yield f"energy-{tech}", energy_chart(view, energy)


def area_chart(view: View, cost: Measure, tech: str) -> chart.Chart | None:
    def mark(entry: Entry) -> Mark:
        return Mark(entry.area_mm2(tech) or 0, cost.of(entry) or 0)

    priced = [entry for entry in view.entries if entry.area_mm2(tech) and cost.of(entry)]
    if not priced:
        return None
    has_array = all(entry.prices[tech].area_um2.get("array") for entry in priced)
    what = "C-SRAM, array and wrapper" if has_array else "C-SRAM's wrapper alone"
    curves = view.workload.published(view.variant).curves if cost is CYCLES else {}
    beside = curves.get(view.topic)
    return draw(
        Scatter(
            title=chart.subject(view.variant, view.operation) + ": measured" * bool(beside),
            description=f"{view.variant} {view.topic}: {cost.name} against area in {tech}",
            x_label=f"{what}, mm² in {chart.short(tech)}",
            y_label=chart.short(cost.label),
            series=_series(priced, mark),
            scale_x=lambda axes: axes.locator_params(axis="x", nbins=6),
            fronts=[list(map(mark, front)) for front in fronts(priced, cost, tech)],
            beside=beside,
        )
    )


def energy_chart(view: View, energy: Measure) -> chart.Chart | None:
    def mark(entry: Entry) -> Mark:
        return Mark(energy.of(entry) or 0, entry.measured.cycles or 0)

    priced = list(filter(energy.of, view.timed))
    if not priced:
        return None
    return draw(
        Scatter(
            title=chart.subject(view.variant, view.operation),
            description=f"{view.variant} {view.topic}: cycles against energy in {energy.tech}",
            x_label=chart.short(energy.label),
            y_label=CYCLES.label,
            series=_series(priced, mark),
            scale_x=logarithmic([mark(entry).x for entry in priced]),
        )
    )


def _series(entries: Sequence[Entry], mark: Callable[[Entry], Mark]) -> dict[str, list[Mark]]:
    """Points that differ only in line width, which each mark's tag gives."""
    names = labels([entry.point for entry in entries], without="line bits")
    widths = [entry.point.config.line_bits for entry in entries]
    series: dict[str, list[Mark]] = defaultdict(list, {name: [] for name in names})
    for bits, name, entry in sorted(zip(widths, names, entries, strict=True), key=lambda e: e[0]):
        series[name].append(replace(mark(entry), tag=f"{bits} bits" * (len(set(widths)) > 1)))
    return series
