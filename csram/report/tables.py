"""The tables of one view, and those of syntheses, extensions and failures."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain

from csram.records.counts import Counts, Measurement
from csram.records.results import Results
from csram.report.methods import method_label
from csram.report.pareto import fronts
from csram.report.points import COSTS, HARDWARE, cost_cells, hardware_cells, mm2
from csram.report.views import CYCLES, View, priced_measures
from csram.sim.result import BUSY_SUFFIX
from csram.support.table import Cell, Number, Table
from csram.workloads.workload import AnyWorkload

_OLD_METHOD = "outdated method"
_FRONT_NOTE = (
    "A point is on a Pareto front if no other with the same defines and inputs is better in that"
    " cost or in area, and as good in the other."
)


def published_table(workload: AnyWorkload, variant: str) -> Table:
    published = workload.published(variant)
    rows = [[each.name, *each.cycles, each.source] for each in published.designs]
    columns = ["design", *workload.operations, "source"]
    return Table(columns, rows, "Published cycles", published.note)


def phases_table(view: View) -> Table:
    def cycles(phases: Mapping[str, Counts]) -> list[int | None]:
        return [phases[name].cycles if name in phases else 0 for name in view.phases]

    rows = [
        [each.label, *cycles(each.measured.phases), each.measured.cycles]
        for each in view.timed
        if view.phases
    ]
    return Table([view.row_heading, *view.phases, "total"], rows, f"Cycles by phase, {view.topic}")


def activity_table(view: View) -> Table:
    chosen = [(e.label, e.measured) for e in view.timed if e.measured.csram_instructions]
    found = dict.fromkeys(n for _, each in chosen for n, count in each.activity.items() if count)
    names = sorted(found, key=lambda name: not name.endswith(BUSY_SUFFIX))

    def share(measured: Measurement, name: str) -> Number:
        count = measured.activity.get(name)
        return Number(None if count is None else 100 * count / (measured.cycles or 1), "{:.1f}")

    rows: list[list[Cell]] = [
        [label, *(share(each, name) for name in names)] for label, each in chosen if names
    ]
    columns = [view.row_heading, *(name.replace("_", " ") for name in names)]
    return Table(columns, rows, f"Busy and stalled cycles in % of {view.topic}")


def energy_table(view: View) -> Table:
    chosen = [(each.label, energy) for each in view.entries if (energy := each.measured.energy)]
    parts = list(dict.fromkeys(name for _, energy in chosen for name in energy.components_uj))
    # A short region takes microseconds and nanojoules.
    digits = "{:,.1f}" if all(energy.total_uj >= 10 for _, energy in chosen) else "{:,.4f}"
    time_digits = "{:,.3f}" if all(energy.time_us >= 100 for _, energy in chosen) else "{:,.6f}"
    rows: list[list[Cell]] = [
        [
            *(label, energy.tech, Number(energy.clock_ns)),
            Number(energy.time_us / 1e3, time_digits),
            *(Number(energy.components_uj.get(part), digits) for part in parts),
            Number(energy.total_uj, digits),
            method_label(energy.whole_soc),
        ]
        for label, energy in chosen
    ]
    columns = [view.row_heading, "technology", "clock ns", "time ms"]
    columns += [f"{part} µJ" for part in (*parts, "total")] + [_OLD_METHOD]
    return Table(columns, rows, f"Time and energy of {view.topic}").without_empty_columns()


def pareto_table(view: View) -> Table:
    """The figures behind the charts against area, in each entry's own technology."""
    on_fronts: dict[int, list[str]] = defaultdict(list)
    for tech in view.techs:
        for cost in (CYCLES, *priced_measures(tech)):
            for entry in chain(*fronts(view.entries, cost, tech)):
                if entry.price and entry.price.tech == tech:
                    on_fronts[id(entry)].append(cost.name)
    rows = [
        [each.label, each.price.tech, *cost_cells(each), ", ".join(on_fronts[id(each)]) or None]
        for each in view.entries
        if each.price and len(view.entries) > 1
    ]
    columns = [view.row_heading, "technology", *COSTS, "on the front in"]
    title = f"Cost against area, {view.topic}"
    return Table(columns, rows, title, _FRONT_NOTE).without_empty_columns()


def designs_table(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [
            *(*hardware_cells(design.config), survey.tech),
            *(mm2(design.area_um2.get(part)) for part in ("alu", "wrapper", "array", "core")),
            *(Number(design.critical_path_ns), Number(design.soc_clock_ns)),
            design.wire_load,
            *((design.soc_path or {}).get(end) for end in ("start", "end")),
            method_label(design.whole_soc),
        ]
        for survey in results.surveys
        for design in survey.designs.values()
    ]
    columns = [*HARDWARE, "technology", "ALU mm²", "wrapper mm²", "array mm²", "core mm²"]
    note = "The wrapper includes the ALU. A technology with no SRAM macro has no array."
    distinct = list(dict.fromkeys(map(tuple, rows)))
    columns += ["C-SRAM path ns", "SoC clock ns", "wire load", "SoC path from", "SoC path to"]
    table = Table([*columns, _OLD_METHOD], distinct, "Area and delay", note)
    return table.without_empty_columns(_OLD_METHOD)


def extensions_table(results: Results) -> Table:
    rows: list[list[Cell]] = []
    for check in results.checks:
        unit = check.synthesis.unit if check.synthesis else None
        rows.append(
            [
                *(check.extension, *hardware_cells(check.config)),
                sum(check.test.runs.values()) if check.test else None,
                mm2(unit.area_um2 if unit else None),
                Number(unit.critical_path.delay_ns if unit else None),
            ]
        )
    columns = ["extension", *HARDWARE, "new instructions tested", "unit mm²", "unit delay ns"]
    return Table(columns, rows, "Extensions checked").without_empty_columns()


def failures_table(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [
            *(each.variant, each.impl),
            " ".join(map("=".join, each.defines.items())) if each.defines else None,
            *(*hardware_cells(each.config), each.op or "synthesis", each.error),
        ]
        for each in results.failures
    ]
    columns = ["variant", "implementation", "defines", *HARDWARE, "step", "error"]
    return Table(columns, rows, "Failed points").without_empty_columns(*columns[1:3])
