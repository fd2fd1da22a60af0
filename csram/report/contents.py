"""Decides what the report shows: a chapter for each variant or program, then the rest."""

from collections.abc import Iterable, Iterator

from csram.records.results import Results
from csram.report import tables
from csram.report.chart import Chart
from csram.report.gains import gains_table
from csram.report.ladder import ladder_chart
from csram.report.methods import method_warning
from csram.report.page import Chapter, FileNames, Item, Page, Section
from csram.report.points import totals_table
from csram.report.provenance import provenance_tables
from csram.report.thesis import thesis_tables
from csram.report.timeline import timeline_chart
from csram.report.tradeoffs import tradeoff_charts
from csram.report.trends import trend_charts
from csram.report.views import View, views, workload_of
from csram.support.table import Table

MOST_REGIONS = 24  # of one program, with charts of their own

_TEXTS = {
    "Cycles": (
        "Phases are the CPU's time between markers. Where a sequencer works in the background,"
        " the units' activity says more."
    ),
    "Against the swept values": "A line joins the points that differ in nothing else.",
    "Against area and energy": (
        "Lower and further left is better. A line joins the points that differ only in line width,"
        " and rings mark the Pareto front."
    ),
    "Unit activity": (
        "In a timeline, a lane is full while its unit works every cycle, and the figure beside it"
        " is the average. The CPU counts as working when it completes an instruction."
    ),
}
Contents = Iterable[tuple[str, Table | Chart | None]]  # each with the name of its file


def build_page(results: Results, thesis: bool = False, title: str | None = None) -> Page:
    names = FileNames()
    chapters = [_variant_chapter(results, variant, names) for variant in results.variants]
    others = {
        "Synthesis": {"synthesis": tables.designs_table(results)},
        "Extensions": {"extensions": tables.extensions_table(results)},
        "Beside the thesis": thesis_tables(results) if thesis else {},
        "Failures": {"failures": tables.failures_table(results)},
        "To repeat this": provenance_tables(results),
    }
    for heading, contents in others.items():
        if items := list(_items(names, (), contents.items())):
            chapters.append(Chapter(heading, "", [Section("", "", items)]))
    return Page(_title(results) if title is None else title, chapters, method_warning(results))


def _title(results: Results) -> str:
    workloads = {name: workload_of(results.of_variant(name)) for name in results.variants}
    subjects = {name if each.has_own_regions else each.name for name, each in workloads.items()}
    return f"{subjects.pop() if len(subjects) == 1 else 'Results'} on a computational SRAM"


def _variant_chapter(results: Results, variant: str, names: FileNames) -> Chapter:
    every = views(results, variant)
    workload = every[0].workload
    longest = sorted(every, key=_length, reverse=True)[:MOST_REGIONS]
    shown = [view for view in every if any(view is each for each in longest)]
    items: dict[str, list[Item]] = {heading: [] for heading in _TEXTS}
    for index, view in enumerate(shown):
        for heading, contents in zip(_TEXTS, _view_contents(view), strict=True):
            choice = index if len(shown) > 1 else None
            items[heading] += _items(names, (variant, view.operation or ""), contents, choice)
    totals = {"cycles": totals_table(results, variant)}
    totals["published"] = tables.published_table(workload, variant)
    items["Cycles"] += _items(names, (variant,), totals.items())

    text = f"In each run shown, {workload.checked}."
    if len(shown) < len(every):
        text += f" Charts are for the {MOST_REGIONS} longest regions; the table of cycles has all."
    # These two texts explain phases and timelines, which a program's results may lack.
    texts = _TEXTS | ({} if any(view.phases for view in shown) else {"Cycles": ""})
    if not any(entry.measured.timeline for view in shown for entry in view.entries):
        texts["Unit activity"] = ""
    sections = [Section(name, texts[name], found) for name, found in items.items() if found]
    return Chapter(variant, text, sections, [view.topic for view in shown] * (len(shown) > 1))


def _length(view: View) -> int:
    return max(entry.measured.cycles or entry.measured.instructions for entry in view.entries)


def _view_contents(view: View) -> Iterator[Contents]:
    """For each section in turn."""
    across_points = view.operation is not None
    trends = list(trend_charts(view)) if across_points else []
    # For a program with no phases, the ladder would only repeat the trends.
    repeats = view.workload.has_own_regions and trends and not view.phases
    designs = view.workload.published(view.variant).designs
    yield [
        ("ladder", None if repeats else ladder_chart(view, designs)),
        ("gains", gains_table(view)),
        ("phases", tables.phases_table(view)),
    ]
    yield trends
    against_area = (
        [*tradeoff_charts(view), ("pareto", tables.pareto_table(view))] if across_points else []
    )
    yield [*against_area, ("energy", tables.energy_table(view))]
    yield [("timeline", timeline_chart(view)), ("activity", tables.activity_table(view))]


def _items(
    names: FileNames, prefix: tuple[str, ...], contents: Contents, choice: int | None = None
) -> Iterator[Item]:
    """Leaves out what the results give no figures for."""
    for name, content in contents:
        if isinstance(content, Chart) or (content and content.rows):
            yield Item(names.new(type(content), *prefix, name), content, choice)
