"""The --energy flag, and the tables that it adds to a command's output."""

import functools
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click
from rich.console import Group
from rich.text import Text

from csram.cli.options import technology_options
from csram.cli.output import figure_table
from csram.errors import InputError
from csram.synth.run_cost import COMPONENTS, Energy, RunCost

if TYPE_CHECKING:
    from csram.synth.energy import Pricing

# A row of a table: a label, a run, and the part of the run that the row is about.
Row = tuple[str, RunCost, Energy]
_GROWN_RAM = "A program that needs more RAM pays the area of more macros, but keeps the clock."


def energy_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --energy and the technology's flags, which reach the command as `pricing`, or None."""

    @click.option("--energy", is_flag=True, help="Also synthesize; report time, area and energy.")
    @technology_options
    @functools.wraps(command)
    def with_pricing(
        *, energy: bool, tech: str | None, download: bool, clock_ns: float | None, **others: Any
    ) -> None:
        if not energy and (tech or download or clock_ns):
            raise InputError("--tech, --download and --clock-ns need --energy")
        command(pricing=load_pricing(tech, download, clock_ns) if energy else None, **others)

    return with_pricing


def load_pricing(tech: str | None, download: bool, clock_ns: float | None) -> "Pricing":
    # The Liberty parser is slow to import, so only those who need it wait for it.
    from csram.synth.cost import Flow, load_technology
    from csram.synth.energy import Pricing

    return Pricing(Flow(load_technology(tech, download)), clock_ns)


def run_tables(cost: RunCost) -> Group:
    """For one program: the whole run, then each of its regions."""
    parts = [("whole run", cost.whole), *cost.regions.items()]
    return cost_tables({"": [(name, cost, energy) for name, energy in parts]})


def cost_tables(sections: Mapping[str, list[Row]]) -> Group:
    _, cost, _ = next(iter(sections.values()))[0]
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
        for name, cost, energy in rows:
            label, time_ms = f" {name}" if heading else name, energy.time_us / 1e3
            figures = (cost.clock_ns, time_ms, cost.area_mm2, cost.area_mm2 * time_ms)
            times.add_row(label, *map(_significant, figures), str(cost.ram_macros or "-"))
            spent = map(_significant, (*energy.components_uj.values(), energy.total_uj))
            error = f"{energy.error_uj / energy.total_uj:.1%}" if energy.total_uj else "-"
            energies.add_row(label, *spent, error)
    costs = [cost for rows in sections.values() for _, cost, _ in rows]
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


def clock_notes(cost: RunCost) -> Iterator[str]:
    shortest_ns, path = cost.timing["soc_clock_ns"], cost.timing["soc_path"]
    yield f"The whole SoC's {shortest_ns:.2f} ns run from {path['start']} to {path['end']}."
    if cost.clock_ns < shortest_ns:
        yield f"It does not meet a clock of {cost.clock_ns:g} ns."


def _significant(value: float | None) -> str:
    """Four digits or more, with no exponent for all but the tiniest."""
    if value is None:
        return "-"
    return f"{value:,.0f}" if value >= 1000 else f"{value:#.4g}"
