"""The tables that --energy adds to a command's output."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Group
from rich.text import Text

from csram.cli.output import figure_table
from csram.synth.run_cost import COMPONENTS, PricedSoc, RegionCost, RunCost

Row = tuple[str, RegionCost]
_GROWN_RAM = "A program that needs more RAM pays the area of more macros, but keeps the clock."


def run_cost_tables(cost: RunCost) -> Group:
    """For one program: the whole run, then each of its regions."""
    regions = ((name, cost.of_region(name)) for name in cost.regions)
    return cost_tables({"": [("whole run", cost.of_region(None)), *regions]})


def cost_tables(sections: Mapping[str, Sequence[Row]]) -> Group:
    _, cost = next(iter(sections.values()))[0]
    times = figure_table(
        "",
        "clock ns",
        "time ms",
        "area mm2",
        "mm2 x ms",
        "RAM macros",
        title=f"Time in {cost.tech}",
    )
    energies = figure_table("", *COMPONENTS, "total", "error", title=f"Energy in {cost.tech}, uJ")
    for heading, rows in sections.items():
        for table in (times, energies):
            table.collapse_padding = True
            if heading:
                table.add_row(heading, style="bold")
        for name, cost in rows:
            label, time_ms = f" {name}" if heading else name, cost.time_us / 1e3
            figures = (cost.clock_ns, time_ms, cost.area_mm2, cost.area_mm2 * time_ms)
            times.add_row(label, *map(_significant, figures), str(cost.ram_macros or "-"))
            spent = map(_significant, (*cost.components_uj.values(), cost.total_uj))
            error = f"{cost.error_uj / cost.total_uj:.1%}" if cost.total_uj else "-"
            energies.add_row(label, *spent, error)
    costs = [cost for rows in sections.values() for _, cost in rows]
    notes = [
        "Area is the core, the bus, the C-SRAM, and the RAM that every SoC has."
        if cost.ram_macros
        else f"{cost.tech} has no SRAM macro: these figures leave out the RAM and the array.",
        *([_GROWN_RAM] if any(each.ram_grown for each in costs) else []),
        *dict.fromkeys(note for each in costs for note in clock_notes(each)),
        "Error is the standard error of sampling.",
        "Glitches, wires, the clock tree and the logic around the macros are left out.",
    ]
    return Group(times, energies, Text("\n".join(notes)))


def clock_notes(cost: PricedSoc) -> Iterator[str]:
    shortest_ns, path = cost.soc_clock_ns, cost.soc_path
    assert shortest_ns and path
    yield f"The whole SoC's {shortest_ns:.2f} ns run from {path['start']} to {path['end']}."
    if cost.clock_ns < shortest_ns:
        yield f"It does not meet a clock of {cost.clock_ns:g} ns."


def _significant(value: float | None) -> str:
    """Four digits or more, with no exponent for all but the tiniest."""
    if value is None:
        return "-"
    return f"{value:,.0f}" if value >= 1000 else f"{value:#.4g}"
