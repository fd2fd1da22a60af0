"""Tables 3.1 to 3.3 and 4.1 to 4.3 of the thesis, as published and as measured."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from csram.frodo import published as keygen
from csram.frodo.cases import Operation
from csram.report.published import THESIS_TABLE_4_3
from csram.report.results import Counts, Design, Measurement, Results, Survey, labels
from csram.report.table import Cell, Number, Table
from csram.synth.published import THESIS, THESIS_DESIGNS, BeforeAndAfter

_LINE_BITS = 128
_PERCENT = "{:+.2f}%"
_NO_SYNTHESIS = "Not measured: add the JSON of `csram synth --hw mac16 --against base --json`."
_NO_ARRAY = " Figures of the whole C-SRAM need its array: use `--tech sg13g2 --download`."
_NO_RUNS = "Not measured: add the JSON of `csram compare --op keygen --json`."
_IN_MEMORY = ("nmc", "nmc-add", "nmc-opt")


@dataclass(frozen=True)
class _Row:
    published: BeforeAndAfter
    measure: Callable[[Design], float | None]
    format: str = "{:,.3f}"
    has_ratio: bool = True
    needs_array: bool = True  # the thesis's figure is of the whole C-SRAM


def thesis_tables(results: Results) -> dict[str, Table]:
    survey = next((each for each in reversed(results.surveys) if _repeats_thesis(each)), None)
    runs = [
        run
        for run in results.runs
        if run.variant in keygen.VARIANT_NAMES and Operation.KEYGEN in run.ops
    ]
    labelled = list(zip(labels(runs), runs, strict=True))

    def products(*names: str) -> dict[str, Counts]:
        return {
            label: matmul
            for label, run in labelled
            if run.impl in names and run.config.line_bits == _LINE_BITS
            if (matmul := run.ops[Operation.KEYGEN].phases.get("matmul"))
        }

    totals = {label: run.ops[Operation.KEYGEN] for label, run in labelled}
    return {
        "thesis-3.1": _before_and_after("Table 3.1: area", _area_rows(), survey),
        "thesis-3.2": _before_and_after("Table 3.2: power", _power_rows(), survey),
        "thesis-3.3": _before_and_after("Table 3.3: timing", _timing_rows(), survey),
        "thesis-4.1": _reference_product(products("ref")),
        "thesis-4.2": _in_memory_product(products(*_IN_MEMORY), products("ref")),
        "thesis-4.3": _key_generation(totals),
    }


def _repeats_thesis(survey: Survey) -> bool:
    widths = {design.config.line_bits for design in survey.designs.values()}
    return tuple(survey.designs) == THESIS_DESIGNS and widths == {_LINE_BITS}


def _area_rows() -> dict[str, _Row]:
    whole, alu = THESIS["csram_um2"][1], THESIS["alu_um2"][1]
    return {
        "C-SRAM, µm²": _Row(whole, lambda design: design.area_um2.csram, "{:,.0f}"),
        "ALU, µm²": _Row(alu, lambda design: design.area_um2.alu, "{:,.0f}", needs_array=False),
    }


def _power_rows() -> dict[str, _Row]:
    def row(kind: str) -> _Row:
        return _Row(THESIS[f"{kind}_mw"][1], lambda design: design.power_mw.get(kind), "{:,.4f}")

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


def _before_and_after(title: str, rows: Mapping[str, _Row], survey: Survey | None) -> Table:
    designs = list(survey.designs.values()) if survey else []
    has_array = all(design.area_um2.array for design in designs)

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


def _reference_product(measured: Mapping[str, Counts]) -> Table:
    thesis = keygen.THESIS[0]
    rows: list[list[Cell]] = [
        [thesis.design, "published", thesis.matmul_cycles, thesis.matmul_instructions]
    ]
    rows += [
        [label, "measured", each.cycles, each.instructions] for label, each in measured.items()
    ]
    title = "Table 4.1: B = AS + E by the reference, n = 640"
    return Table(["", "figures", "cycles", "instructions"], rows, title, _unless(measured))


def _in_memory_product(measured: Mapping[str, Counts], references: Mapping[str, Counts]) -> Table:
    def row(label: str, kind: str, counts: Counts, reference: Counts | None) -> list[Cell]:
        def gain(unit: str) -> Number:
            after, before = getattr(counts, unit), getattr(reference, unit, None)
            return Number(100 * (1 - after / before) if before and after else None, "{:.0f}%")

        gains = gain("cycles"), gain("instructions")
        return [label, kind, counts.cycles, counts.instructions, *gains]

    before, after = (
        Counts(cycles=each.matmul_cycles, instructions=each.matmul_instructions)
        for each in keygen.THESIS
    )
    ours = next(iter(references.values()), None)
    rows = [row(keygen.THESIS[1].design, "published", after, before)]
    rows += [row(label, "measured", counts, ours) for label, counts in measured.items()]
    columns = ["", "figures", "cycles", "instructions", "cycles saved", "instructions saved"]
    return Table(columns, rows, "Table 4.2: B = AS + E with the C-SRAM", _unless(measured))


def _key_generation(measured: Mapping[str, Measurement]) -> Table:
    rows: list[list[Cell]] = [[each.name, "published", each.cycles[0]] for each in THESIS_TABLE_4_3]
    rows += [[label, "measured", each.cycles] for label, each in measured.items() if each.cycles]
    title = "Table 4.3: FrodoKEM-640 key generation"
    return Table(["", "figures", "cycles"], rows, title, _unless(measured))


def _unless(measured: Mapping[str, object]) -> str:
    return "" if measured else _NO_RUNS
