"""The tables with every point of a variant: for a sweep's CSV file, and for people."""

import re
from collections.abc import Sequence

from csram.records.counts import Config
from csram.records.results import Results
from csram.records.sweep import Failure
from csram.report.views import Entry, entries, operations_of, workload_of
from csram.support.table import Cell, Number, Table
from csram.synth.run_cost import UM2_PER_MM2, csram_um2
from csram.workloads.workload import AnyWorkload

HARDWARE = ("hardware", "line bits", "banks")
_COUNTS = ("sim", "cycles", "instructions", "csram_instructions")
_COSTS = (
    *("tech", "wrapper_um2", "array_um2", "core_um2", "critical_path_ns", "clock_ns"),
    *("time_us", "energy_uj", "error", "csram_version"),
)
_DEFINE = "define_"


def points_table(results: Results, workloads: Sequence[AnyWorkload]) -> Table:
    """Flat: a row for each operation or region of each point, and for each failure."""
    rows = [_measured(each) for variant in results.variants for each in entries(results, variant)]
    rows += map(_failed, results.failures)
    phases = dict.fromkeys(f"{name}_cycles" for each in workloads for name in each.phases)
    defines = dict.fromkeys(key for row in rows for key in row if key.startswith(_DEFINE))
    own_regions = all(each.has_own_regions for each in workloads)
    keys = ["variant", *(defines if own_regions else ["impl"]), "hw", "line_bits", "banks", "op"]
    keys += [*_COUNTS, *phases, *_COSTS]
    # A macro's column has the macro's name, unless another column has it.
    headings = {"variant": "program", "op": "region"} if own_regions else {}
    taken = {*keys, *headings.values()}
    headings |= {key: name for key in defines if (name := key.removeprefix(_DEFINE)) not in taken}
    columns = [headings.get(key, key) for key in keys]
    return Table(columns, [[row.get(key) for key in keys] for row in rows], "Every point")


def _hardware_fields(config: Config) -> dict[str, Cell]:
    return {"hw": config.name, "line_bits": config.line_bits, "banks": config.banks}


def define_cell(value: str | None) -> Cell:
    """A whole number is a figure, so that a minus sign is not taken for a formula's."""
    is_plain = value is not None and re.fullmatch("0|-?[1-9][0-9]{0,14}", value)
    return Number(int(value), "{}") if value and is_plain else value


def _failed(failure: Failure) -> dict[str, Cell]:
    fields: dict[str, Cell] = {
        "variant": failure.variant,
        "impl": failure.impl,
        "op": failure.op or "synthesis",
        "error": failure.error,
    }
    fields |= {_DEFINE + name: define_cell(v) for name, v in (failure.defines or {}).items()}
    return fields | _hardware_fields(failure.config)


def _measured(entry: Entry) -> dict[str, Cell]:
    point, measured = entry.point, entry.measured
    fields: dict[str, Cell] = {f"{n}_cycles": phase.cycles for n, phase in measured.phases.items()}
    fields |= {_DEFINE + name: define_cell(value) for name, value in point.defines.items()}
    fields |= _hardware_fields(point.config) | {
        "variant": point.variant,
        "impl": point.name,
        "op": entry.operation,
        "sim": point.sim,
        "cycles": measured.cycles,
        "instructions": measured.instructions,
        "csram_instructions": measured.csram_instructions,
        "csram_version": entry.version,
        "time_us": Number(entry.time_us()),
        "energy_uj": Number(entry.energy_uj()),
    }
    if price := entry.price:
        fields |= {f"{part}_um2": Number(um2) for part, um2 in price.area_um2.items()}
        fields |= {"tech": price.tech, "critical_path_ns": Number(price.critical_path_ns)}
        fields |= {"clock_ns": Number(price.clock_ns)}
    return fields


def hardware_cells(config: Config) -> list[Cell]:
    return [config.name, Number(config.line_bits, "{}"), config.banks]


def mm2(um2: float | None) -> Number:
    return Number(um2 and um2 / UM2_PER_MM2, "{:,.3f}")


def cost_cells(entry: Entry) -> list[Cell]:
    """Instructions stand in where the simulator counts no cycles."""
    measured = entry.measured
    return [
        *(measured.cycles, None if measured.cycles else measured.instructions),
        *(Number(entry.time_us(), "{:,.3f}"), Number(entry.energy_uj(), "{:,.4f}")),
        Number(entry.area_mm2(), "{:,.3f}"),
    ]


COSTS = ("cycles", "instructions", "time µs", "energy µJ", "C-SRAM mm²")


def totals_table(results: Results, variant: str) -> Table:
    """A column for each operation; but a program may have many regions, so a row for each."""
    has_own_regions = workload_of(results.of_variant(variant)).has_own_regions
    columns, rows = (_by_region if has_own_regions else _by_operation)(results, variant)
    prices = (price for each in entries(results, variant) if (price := each.price))
    no_array = dict.fromkeys(price.tech for price in prices if not price.area_um2.get("array"))
    note = " ".join(
        f"{tech} has no SRAM macro: its area is the wrapper's alone." for tech in no_array
    )
    return Table(columns, rows, f"Measured cycles of {variant}", note).without_empty_columns()


def _by_region(results: Results, variant: str) -> tuple[list[str], list[list[Cell]]]:
    points = results.of_variant(variant)
    defines = dict.fromkeys(name for point in points for name in point.defines)
    inputs_vary = len({point.inputs for point in points}) > 1
    rows = [
        [
            *hardware_cells(each.point.config),
            *(define_cell(each.point.defines.get(name)) for name in defines),
            each.point.inputs if inputs_vary else None,
            each.operation,
            *cost_cells(each),
        ]
        for each in entries(results, variant)
    ]
    return [*HARDWARE, *defines, "inputs", "region", *COSTS], rows


def _by_operation(results: Results, variant: str) -> tuple[list[str], list[list[Cell]]]:
    points = results.of_variant(variant)
    operations, rows = operations_of(points), list[list[Cell]]()
    for point in points:
        ops = [point.ops.get(name) for name in operations]
        price = next(iter(results.prices(point).values()), None)
        rows.append(
            [
                *(point.name, *hardware_cells(point.config)),
                *(each.cycles if each else None for each in ops),
                *(each.instructions if each and not each.cycles else None for each in ops),
                mm2(csram_um2(price.area_um2) if price else None),
                Number(price.clock_ns if price else None),
            ]
        )
    columns = ["implementation", *HARDWARE, *operations]
    return [*columns, *(f"{n} instructions" for n in operations), "C-SRAM mm²", "clock ns"], rows
