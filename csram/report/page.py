"""Arranges tables and charts as the report: one HTML page, and a file for each of its items."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from csram.frodo.cases import Operation
from csram.report import tables
from csram.report.chart import Chart
from csram.report.gains import gains_table
from csram.report.ladder import ladder_chart
from csram.report.methods import method_warning
from csram.report.provenance import provenance_tables
from csram.report.published import designs_for
from csram.report.results import Results
from csram.report.table import Table, printable
from csram.report.thesis import thesis_tables
from csram.report.timeline import timeline_chart
from csram.report.tradeoffs import area_chart, energy_chart

_MEDIA_TYPES = {"svg": "image/svg+xml", "csv": "text/csv", "tex": "application/x-tex"}
_PHASES_TEXT = (
    "An operation runs from its call to its return. Phases are the CPU's time between markers:"
    " where a sequencer works in the background, the units' activity says more."
)
_AREA_TEXT = (
    "Lines join the points that differ only in line width. Lower and further left is better."
)
_ACTIVITY_TEXT = (
    "A lane is full while its unit works every cycle, and the figure beside it is the average."
    " The CPU counts as working when it completes an instruction."
)


@dataclass(frozen=True)
class Item:
    name: str  # of its files
    content: Table | Chart
    operation: Operation | None = None  # the page shows one operation at a time

    @property
    def files(self) -> dict[str, str]:
        if isinstance(self.content, Chart):
            return {f"{self.name}.svg": self.content.svg}
        return {f"{self.name}.csv": self.content.csv(), f"{self.name}.tex": self.content.latex()}


@dataclass(frozen=True)
class Section:
    heading: str
    text: str
    items: Sequence[Item]


@dataclass(frozen=True)
class Report:
    chapters: Mapping[str, Sequence[Section]]
    warning: str = ""

    @property
    def items(self) -> list[Item]:
        return [item for part in self.chapters.values() for each in part for item in each.items]

    @property
    def files(self) -> dict[str, str]:
        return {name: text for item in self.items for name, text in item.files.items()}

    def html(self, title: str) -> str:
        templates = Environment(
            loader=PackageLoader("csram"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        shown = {item.operation for item in self.items}
        return templates.get_template("report.html.j2").render(
            title=printable(title),
            chapters=self.chapters,
            warning=self.warning,
            operations=[operation for operation in Operation if operation in shown],
            data_url=_data_url,
            printable=printable,
        )


def build_report(results: Results, thesis: bool = False) -> Report:
    chapters = {variant: list(_variant_sections(results, variant)) for variant in results.variants}
    others = {
        "Synthesis": {"synthesis": tables.designs_table(results)},
        "Beside the thesis": thesis_tables(results) if thesis else {},
        "Failures": {"failures": tables.failures_table(results)},
        "To repeat this": provenance_tables(results),
    }
    chapters |= {heading: [Section("", "", _items("", each))] for heading, each in others.items()}
    filled = {name: [each for each in part if each.items] for name, part in chapters.items()}
    return Report({name: part for name, part in filled.items() if part}, method_warning(results))


def _variant_sections(results: Results, variant: str) -> Iterator[Section]:
    runs = results.of_variant(variant)
    techs = dict.fromkeys(tech for run in runs for tech in results.prices(run))
    totals = {"cycles": tables.totals_table(results, variant)}
    totals["published"] = tables.published_table(variant)
    cycles, cost, activity = [], [], []
    for operation in Operation:
        chosen = results, variant, operation
        ladder = {"ladder": ladder_chart(runs, operation, designs_for(variant))}
        counts = {"gains": gains_table(*chosen), "phases": tables.phases_table(*chosen)}
        cycles += _items(variant, ladder | counts, operation)
        charts = {f"area-{tech}": area_chart(*chosen, tech) for tech in techs}
        charts |= {f"energy-{tech}": energy_chart(*chosen, tech) for tech in techs}
        cost += _items(variant, charts | {"energy": tables.energy_table(*chosen)}, operation)
        timeline = {"timeline": timeline_chart(runs, operation)}
        busy = {"activity": tables.activity_table(*chosen)}
        activity += _items(variant, timeline | busy, operation)
    yield Section("Cycles", _PHASES_TEXT, cycles + _items(variant, totals))
    yield Section("Cycles against area and energy", _AREA_TEXT, cost)
    yield Section("Unit activity", _ACTIVITY_TEXT, activity)


def _items(
    variant: str, contents: Mapping[str, Table | Chart | None], operation: Operation | None = None
) -> list[Item]:
    """Leaves out what the results give no figures for."""
    return [
        Item(_file_name(variant, operation or "", name), content, operation)
        for name, content in contents.items()
        if isinstance(content, Chart) or (content and content.rows)
    ]


def _file_name(*words: str) -> str:
    return "-".join(re.sub(r"[^a-z0-9.-]", "_", word.lower())[:64] for word in words if word)


def _data_url(name: str, text: str) -> str:
    media_type = _MEDIA_TYPES[name.rpartition(".")[2]]
    return f"data:{media_type};charset=utf-8;base64,{base64.b64encode(text.encode()).decode()}"
