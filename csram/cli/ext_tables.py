"""What `csram ext check` prints after each of its steps."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from csram.cli.output import figure_table
from csram.records.ext import SIDES, Benchmark, ExtCheck, ExtSynthesis
from csram.synth.run_cost import RegionCost, csram_um2

_COLUMNS = (*SIDES, "change")


def step_result(step: str, check: ExtCheck) -> RenderableType:
    runs = list((check.benchmark or {}).values())
    if check.synthesis:
        costs = {
            name: [energy for run in runs if (energy := run.regions[name].energy)]
            for name in runs[0].regions
        }
        socs = next(iter(costs.values()))
        notes = map(Text, _notes(socs))
        return Group(Text(), _time_and_energy(costs), _price(socs, check.synthesis), *notes)
    if runs:
        return Group(Text(), _cycles(runs))
    if test := check.test:
        return (
            f"{step}: the RTL matched the model on {test.instructions:,} instructions,"
            f" {sum(test.runs.values()):,} of them new, in all {len(test.runs)} new forms"
        )
    return f"{step}: {check.config.name} passes verilator -Wall"


def _row(table: Table, label: str, values: Sequence[float | None], digits: int = 0) -> None:
    before, after = values
    figures = ("-" if value is None else f"{value:,.{digits}f}" for value in values)
    table.add_row(label, *figures, f"{after / before - 1:+.1%}" if before and after else "")


def _cycles(runs: Sequence[Benchmark]) -> Table:
    table = figure_table("Gain", *_COLUMNS)
    for name in runs[0].regions:
        regions = [run.regions[name] for run in runs]
        table.add_row(name, style="bold")
        _row(table, "  cycles", [region.cycles for region in regions])
        _row(table, "  C-SRAM instructions", [region.csram_instructions for region in regions])
    return table


def _time_and_energy(regions: Mapping[str, Sequence[RegionCost]]) -> Table:
    table = figure_table(f"Gain in {next(iter(regions.values()))[0].tech}", *_COLUMNS)
    for name, costs in regions.items():
        table.add_row(name, style="bold")
        _row(table, "  time, us", [cost.time_us for cost in costs], 3)
        _row(table, "  energy, nJ", [1e3 * cost.total_uj for cost in costs], 1)
    return table


def _price(costs: Sequence[RegionCost], synthesis: ExtSynthesis) -> Table:
    table, unit = figure_table(f"Cost in {costs[0].tech}", *_COLUMNS), synthesis.unit
    _row(table, "the unit's area, um2", [None, unit.area_um2 if unit else None])
    _row(table, "wrapper, with ALU, um2", [cost.area_um2["wrapper"] for cost in costs])
    if costs[0].area_um2["array"]:
        _row(table, "whole C-SRAM, um2", [csram_um2(cost.area_um2) for cost in costs])
    _row(
        table, "the unit's own delay, ns", [None, unit.critical_path.delay_ns if unit else None], 2
    )
    for part in synthesis.clock_limits_ns["with"]:
        limits = [synthesis.clock_limits_ns[side][part] for side in SIDES]
        _row(table, f"{part} critical path, ns", limits, 2)
    _row(table, "whole SoC's path, ns", [cost.soc_clock_ns for cost in costs], 2)
    _row(table, "clock, ns", [cost.clock_ns for cost in costs], 2)
    return table


def _notes(costs: Sequence[RegionCost]) -> Iterator[str]:
    for side, cost in zip(SIDES, costs, strict=True):
        opening, path, shortest_ns = (
            f"{side.title()} the extension",
            cost.soc_path,
            cost.soc_clock_ns,
        )
        assert path and shortest_ns
        yield f"{opening}, the SoC's path runs from {path['start']} to {path['end']}."
        if cost.clock_ns < shortest_ns:
            yield f"{opening}, the clock cannot be under {shortest_ns:g} ns."
    if costs[0].ram_macros:
        yield "Energy is that of the core, the bus, the RAM and the whole C-SRAM."
    else:
        yield f"{costs[0].tech} has no SRAM macro: energy leaves out the RAM and the array."
    yield "Glitches, wires and the clock tree are left out."
