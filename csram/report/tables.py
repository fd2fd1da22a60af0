"""The tables of measurements, each drawn from a set of results."""

from collections.abc import Iterator

from csram.frodo.cases import Operation
from csram.frodo.runs import PHASES
from csram.report.methods import method_label
from csram.report.published import designs_for
from csram.report.results import Config, Measurement, Price, Results, labels
from csram.report.table import Cell, Number, Table

UM2_PER_MM2 = 1e6
_BUSY = "_busy"
_OLD_METHOD = "outdated method"
_HARDWARE = ("hardware", "line bits", "banks")
_POINT_COLUMNS = (
    *("variant", "impl", "hw", "line_bits", "banks", "op", "sim"),
    *("cycles", "instructions", "csram_instructions", *(f"{phase}_cycles" for phase in PHASES)),
    *("tech", "wrapper_um2", "array_um2", "core_um2", "critical_path_ns", "clock_ns"),
    *("time_us", "energy_uj", "error", "csram_version"),
)


def points_table(results: Results) -> Table:
    """Everything in one flat table: a row for each operation of each point, and each failure."""
    rows = [
        {"variant": run.variant, "impl": run.name, "op": str(operation), "sim": run.sim}
        | _hardware_fields(run.config)
        | _measured_fields(measured, results.price_of(run, measured))
        for run in results.runs
        for operation, measured in run.ops.items()
    ]
    rows += [
        {"variant": failure.variant, "impl": failure.impl, "op": str(failure.op or "synthesis")}
        | _hardware_fields(failure.config)
        | {"error": failure.error}
        for failure in results.failures
    ]
    cells = [[row.get(column) for column in _POINT_COLUMNS] for row in rows]
    return Table(_POINT_COLUMNS, cells, "Every point")


def _hardware_fields(config: Config) -> dict[str, Cell]:
    return {"hw": config.name, "line_bits": config.line_bits, "banks": config.banks}


def _measured_fields(measured: Measurement, price: Price | None) -> dict[str, Cell]:
    fields: dict[str, Cell] = {
        "cycles": measured.cycles,
        "instructions": measured.instructions,
        "csram_instructions": measured.csram_instructions,
        "csram_version": measured.version,
        "energy_uj": Number(measured.energy.total_uj if measured.energy else None),
    }
    fields |= {f"{name}_cycles": phase.cycles for name, phase in measured.phases.items()}
    if price:
        fields |= {f"{part}_um2": Number(um2) for part, um2 in price.area_um2}
        fields |= {"tech": price.tech, "critical_path_ns": Number(price.critical_path_ns)}
        time_us = measured.cycles and measured.cycles * price.clock_ns / 1e3
        fields |= {"clock_ns": Number(price.clock_ns), "time_us": Number(time_us)}
    return fields


def _hardware(config: Config) -> list[Cell]:
    return [config.name, Number(config.line_bits, "{}"), config.banks]


def _mm2(um2: float | None) -> Number:
    return Number(um2 and um2 / UM2_PER_MM2, "{:,.3f}")


def _measured(
    results: Results, variant: str, operation: Operation
) -> Iterator[tuple[str, Measurement]]:
    runs = results.of_variant(variant)
    for label, run in zip(labels(runs), runs, strict=True):
        if operation in run.ops:
            yield label, run.ops[operation]


def totals_table(results: Results, variant: str) -> Table:
    """Cycles or, from a simulator that counts none, instructions."""
    rows: list[list[Cell]] = []
    for run in results.of_variant(variant):
        ops, price = [run.ops.get(each) for each in Operation], results.price(run)
        cycles = [each.cycles if each else None for each in ops]
        instructions = [each.instructions if each and not each.cycles else None for each in ops]
        cost = [_mm2(price.area_um2.csram), Number(price.clock_ns)] if price else [Number(None)] * 2
        rows.append([run.name, *_hardware(run.config), *cycles, *instructions, *cost])
    columns = ["implementation", *_HARDWARE, *Operation]
    columns += [*(f"{each} instructions" for each in Operation), "C-SRAM mm²", "clock ns"]
    return Table(columns, rows, f"Measured cycles of {variant}").without_empty_columns()


def published_table(variant: str) -> Table:
    rows = [[each.name, *each.cycles, each.source] for each in designs_for(variant)]
    note = "Most are for an earlier round of FrodoKEM. The thesis's core is a CV32E40P too."
    return Table(["design", *Operation, "source"], rows, "Published cycles", note)


def phases_table(results: Results, variant: str, operation: Operation) -> Table:
    rows = [
        [label, *(each.phases[n].cycles if n in each.phases else 0 for n in PHASES), each.cycles]
        for label, each in _measured(results, variant, operation)
        if each.cycles
    ]
    return Table(["implementation", *PHASES, "total"], rows, f"Cycles by phase, {operation}")


def activity_table(results: Results, variant: str, operation: Operation) -> Table:
    chosen = [
        (label, each.cycles, each.activity)
        for label, each in _measured(results, variant, operation)
        if each.csram_instructions and each.cycles
    ]
    found = dict.fromkeys(name for *_, activity in chosen for name in activity if activity[name])
    names = sorted(found, key=lambda name: not name.endswith(_BUSY))
    rows: list[list[Cell]] = [
        [label, *(Number(100 * busy[n] / cycles if n in busy else None, "{:.1f}") for n in names)]
        for label, cycles, busy in chosen
    ]
    columns = ["implementation", *(name.replace("_", " ") for name in names)]
    return Table(columns, rows, f"Busy and stalled cycles in % of {operation}")


def energy_table(results: Results, variant: str, operation: Operation) -> Table:
    chosen = [(n, m.energy) for n, m in _measured(results, variant, operation) if m.energy]
    parts = list(dict.fromkeys(name for _, energy in chosen for name in energy.components_uj))
    rows: list[list[Cell]] = [
        [
            *(label, energy.tech, Number(energy.clock_ns), Number(energy.time_us / 1e3, "{:,.3f}")),
            *(Number(energy.components_uj.get(part), "{:,.1f}") for part in parts),
            Number(energy.total_uj, "{:,.1f}"),
            method_label(energy.whole_soc),
        ]
        for label, energy in chosen
    ]
    columns = ["implementation", "technology", "clock ns", "time ms"]
    columns += [f"{part} µJ" for part in (*parts, "total")] + [_OLD_METHOD]
    return Table(columns, rows, f"Time and energy of {operation}").without_empty_columns()


def designs_table(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [
            *(*_hardware(design.config), survey.tech),
            *(_mm2(getattr(design.area_um2, part)) for part in ("alu", "wrapper", "array", "core")),
            *(Number(design.critical_path_ns), Number(design.soc_clock_ns)),
            design.wire_load,
            *((design.soc_path or {}).get(end) for end in ("start", "end")),
            method_label(design.whole_soc),
        ]
        for survey in results.surveys
        for design in survey.designs.values()
    ]
    columns = [*_HARDWARE, "technology", "ALU mm²", "wrapper mm²", "array mm²", "core mm²"]
    note = "The wrapper includes the ALU. A technology with no SRAM macro has no array."
    distinct = list(dict.fromkeys(map(tuple, rows)))
    columns += ["C-SRAM path ns", "SoC clock ns", "wire load", "SoC path from", "SoC path to"]
    table = Table([*columns, _OLD_METHOD], distinct, "Area and delay", note)
    return table if any(row[-1] for row in rows) else table.without(_OLD_METHOD)


def failures_table(results: Results) -> Table:
    rows = [
        [each.variant, each.impl, *_hardware(each.config), str(each.op or "synthesis"), each.error]
        for each in results.failures
    ]
    return Table(["variant", "implementation", *_HARDWARE, "step", "error"], rows, "Failed points")
