"""The thesis's tables, as published and as measured. Those of its hardware are made here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from csram.records.results import Results
from csram.records.synthesis import Design, Synthesis
from csram.support.table import Cell, Number, Table
from csram.synth.published import THESIS, THESIS_DESIGNS, THESIS_LINE_BITS, BeforeAndAfter
from csram.synth.run_cost import csram_um2
from csram.workloads.registry import BUILT_IN

_PERCENT = "{:+.2f}%"
_NO_SYNTHESIS = "Not measured: add the JSON of `csram synth --hw mac16 --against base --json`."
_NO_ARRAY = " Figures of the whole C-SRAM need its array: use `--tech sg13g2 --download`."


@dataclass(frozen=True)
class _Row:
    published: BeforeAndAfter
    measure: Callable[[Design], float | None]
    format: str = "{:,.3f}"
    has_ratio: bool = True
    needs_array: bool = True  # the thesis's figure is of the whole C-SRAM


def thesis_tables(results: Results) -> dict[str, Table]:
    survey = next((each for each in reversed(results.surveys) if _repeats_thesis(each)), None)
    tables = {
        "thesis-3.1": _before_and_after("Table 3.1: area", _area_rows(), survey),
        "thesis-3.2": _before_and_after("Table 3.2: power", _power_rows(), survey),
        "thesis-3.3": _before_and_after("Table 3.3: timing", _timing_rows(), survey),
    }
    for workload in BUILT_IN:
        tables |= workload.thesis_tables(results.points)
    return tables


def _repeats_thesis(survey: Synthesis) -> bool:
    widths = {design.config.line_bits for design in survey.designs.values()}
    return tuple(survey.designs) == THESIS_DESIGNS and widths == {THESIS_LINE_BITS}


def _area_rows() -> dict[str, _Row]:
    whole, alu = THESIS["csram_um2"][1], THESIS["alu_um2"][1]
    return {
        "C-SRAM, µm²": _Row(whole, lambda design: csram_um2(design.area_um2), "{:,.0f}"),
        "ALU, µm²": _Row(
            alu, lambda design: design.area_um2.get("alu"), "{:,.0f}", needs_array=False
        ),
    }


def _power_rows() -> dict[str, _Row]:
    def row(kind: str) -> _Row:
        return _Row(
            THESIS[f"{kind}_mw"][1], lambda design: (design.power_mw or {}).get(kind), "{:,.4f}"
        )

    return {f"{kind}, mW": row(kind) for kind in ("internal", "switching", "leakage", "total")}


def _timing_rows() -> dict[str, _Row]:
    arrival, slack = THESIS["critical_path_ns"][1], THESIS["slack_ns"][1]
    required = BeforeAndAfter(arrival.before + slack.before, arrival.after + slack.after)

    def required_ns(design: Design) -> float | None:
        return None if design.slack_ns is None else design.critical_path_ns + design.slack_ns

    return {
        "data required, ns": _Row(required, required_ns),
        "data arrival, ns": _Row(arrival, lambda design: design.critical_path_ns),
        # Our slack follows from our choice of clock, so a ratio of slacks would say nothing.
        "slack, ns": _Row(slack, lambda design: design.slack_ns, "{:,.4f}", has_ratio=False),
    }


def _before_and_after(title: str, rows: Mapping[str, _Row], survey: Synthesis | None) -> Table:
    designs = list(survey.designs.values()) if survey else []
    has_array = all(design.area_um2.get("array") for design in designs)

    def cells(label: str, row: _Row) -> list[Cell]:
        comparable = designs and (has_array or not row.needs_array)
        before, after = map(row.measure, designs) if comparable else (None, None)
        change = 100 * (after / before - 1) if before and after and row.has_ratio else None
        return [
            label,
            *(Number(value, row.format) for value in (row.published.before, row.published.after)),
            Number(row.published.percent, _PERCENT),
            *(Number(before, row.format), Number(after, row.format), Number(change, _PERCENT)),
        ]

    kinds, parts = ("published", "measured"), ("before", "after", "change")
    columns = ["", *(f"{kind} {part}" for kind in kinds for part in parts)]
    note = _NO_SYNTHESIS
    if survey:
        note = (
            f"Measured: base and mac16 in {survey.tech}, clocked at {survey.clock_ns} ns."
            " The thesis names no library, so compare the changes."
        )
    if not has_array:
        note += _NO_ARRAY
    return Table(columns, [cells(*item) for item in rows.items()], title, note)
