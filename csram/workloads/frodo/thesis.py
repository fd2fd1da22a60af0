"""The thesis's key generation, as published and as measured: its Tables 4.1 to 4.3."""

from collections.abc import Mapping, Sequence

from csram.records.counts import Counts, Measurement
from csram.records.point import Point, labels
from csram.support.table import Cell, Number, Table
from csram.workloads.frodo import published as keygen
from csram.workloads.frodo.other_designs import THESIS_TABLE_4_3
from csram.workloads.kem.cases import Operation

_LINE_BITS = 128
_NO_RUNS = "Not measured: add the JSON of `csram compare --op keygen --json`."
_IN_MEMORY = ("nmc", "nmc-add", "nmc-opt")


def _repeating_it(points: Sequence[Point]) -> dict[str, Point]:
    """Only key generation at n = 640 with SHAKE has published figures."""
    chosen = [p for p in points if p.variant in keygen.VARIANT_NAMES and Operation.KEYGEN in p.ops]
    return dict(zip(labels(chosen), chosen, strict=True))


def summary(points: Sequence[Point]) -> Table | None:
    measured: list[list[Cell]] = [
        [label, "measured", matmul.cycles, matmul.instructions, whole.cycles]
        for label, point in _repeating_it(points).items()
        if (matmul := (whole := point.ops[Operation.KEYGEN]).phases.get("matmul"))
    ]
    published: list[list[Cell]] = [
        [
            *(f"thesis, {each.design}", "published"),
            *(each.matmul_cycles, each.matmul_instructions, each.total_cycles),
        ]
        for each in keygen.THESIS
    ]
    columns = ["", "figures", "matmul\ncycles", "matmul\ninstructions", "keygen\ncycles"]
    title, note = "Key generation beside the thesis", f"Published: {keygen.SOURCE}."
    return Table(columns, published + measured, title, note) if measured else None


def tables(points: Sequence[Point]) -> dict[str, Table]:
    chosen = _repeating_it(points)

    def products(*names: str) -> dict[str, Counts]:
        return {
            label: matmul
            for label, point in chosen.items()
            if point.impl in names and point.config.line_bits == _LINE_BITS
            if (matmul := point.ops[Operation.KEYGEN].phases.get("matmul"))
        }

    totals = {label: point.ops[Operation.KEYGEN] for label, point in chosen.items()}
    return {
        "thesis-4.1": _reference_product(products("ref")),
        "thesis-4.2": _in_memory_product(products(*_IN_MEMORY), products("ref")),
        "thesis-4.3": _key_generation(totals),
    }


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
