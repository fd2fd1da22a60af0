"""The tables that `csram ext check` prints."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from csram.cli.output import figure_table
from csram.ext.report import Measurement, Price, Report, StreamTest
from csram.synth.run_cost import RunCost

_COLUMNS = ("without", "with", "change")


def lint_line(report: Report) -> str:
    return f"lint: {report.config.name} passes verilator -Wall"


def streams_line(test: StreamTest) -> str:
    return (
        f"test: the RTL matched the model on {test.instructions:,} instructions,"
        f" {sum(test.runs.values()):,} of them new, in all {len(test.runs)} new forms"
    )


def tables(runs: Sequence[Measurement], price: Price | None) -> Group:
    costs = [run.cost for run in runs if run.cost]
    pieces: list[RenderableType] = [Text(), _gain(runs, costs)]
    if price:
        pieces += [_price(costs, price), *map(Text, _notes(costs, price))]
    return Group(*pieces)


def _row(table: Table, label: str, values: Sequence[float | None], digits: int = 0) -> None:
    before, after = values
    figures = ("-" if value is None else f"{value:,.{digits}f}" for value in values)
    table.add_row(label, *figures, f"{after / before - 1:+.1%}" if before and after else "")


def _gain(runs: Sequence[Measurement], costs: Sequence[RunCost]) -> Table:
    table = figure_table("Gain", *_COLUMNS)
    for name in runs[0].result.regions:
        regions = [run.result.regions[name] for run in runs]
        table.add_row(name, style="bold")
        _row(table, "  cycles", [region.cycles for region in regions])
        _row(table, "  C-SRAM instructions", [region.csram_instructions for region in regions])
        if costs:
            _row(table, "  time, us", [cost.regions[name].time_us for cost in costs], 3)
            _row(table, "  energy, nJ", [1e3 * cost.regions[name].total_uj for cost in costs], 1)
    return table


def _price(costs: Sequence[RunCost], price: Price) -> Table:
    table, unit = figure_table(f"Cost in {costs[0].tech}", *_COLUMNS), price.unit
    wrappers = [cost.area_um2["wrapper"] or 0 for cost in costs]
    _row(table, "the unit's area, um2", [None, unit.area_um2 if unit else None])
    _row(table, "wrapper, with ALU, um2", wrappers)
    if array := costs[0].area_um2["array"]:
        _row(table, "whole C-SRAM, um2", [array + wrapper for wrapper in wrappers])
    _row(
        table, "the unit's own delay, ns", [None, unit.critical_path.delay_ns if unit else None], 2
    )
    for part in price.after.clock_limits_ns:
        limits = [soc.clock_limits_ns[part] for soc in (price.before, price.after)]
        _row(table, f"{part} critical path, ns", limits, 2)
    _row(table, "whole SoC's path, ns", [price.before.clock_ns, price.after.clock_ns], 2)
    _row(table, "clock, ns", [cost.clock_ns for cost in costs], 2)
    return table


def _notes(costs: Sequence[RunCost], price: Price) -> Iterator[str]:
    for label, cost, soc in zip(_COLUMNS, costs, (price.before, price.after), strict=False):
        path = soc.critical_path
        yield f"{label.title()} the extension, the SoC's path runs from {path.start} to {path.end}."
        if cost.clock_ns < soc.clock_ns:
            yield f"{label.title()} the extension, the clock cannot be under {soc.clock_ns:g} ns."
    if costs[0].ram_macros:
        yield "Energy is that of the core, the bus, the RAM and the whole C-SRAM."
    else:
        yield f"{costs[0].tech} has no SRAM macro: energy leaves out the RAM and the array."
    yield "Glitches, wires and the clock tree are left out."
