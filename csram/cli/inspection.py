"""The flags that look inside a run, and the tables of a profile."""

import re
from collections.abc import Mapping

import click
from rich.console import Group
from rich.table import Table

from csram.cli.options import OUTPUT_FILE, stacked
from csram.cli.output import figure, figure_table
from csram.inspect.profile import Profile

_FUNCTIONS_SHOWN = 20

CycleRange = tuple[int | None, int | None]


def _cycle_range(_context: click.Context, _option: click.Option, text: str | None) -> CycleRange:
    match = re.fullmatch(
        r"(\d{0,18}):(\d{0,18})", re.sub("[,_]", "", ":" if text is None else text)
    )
    if not match:
        raise click.BadParameter("it takes FIRST:LAST, FIRST: or :LAST")
    first, last = (int(end) if end else None for end in match.groups())
    return first, last


inspection_options = stacked(
    click.option("--profile", is_flag=True, help="Show where the cycles went."),
    click.option("--flamegraph", type=OUTPUT_FILE, help="Profile, and save the folded stacks."),
    click.option("--trace", type=OUTPUT_FILE, help="Write each instruction, with its lanes."),
    click.option("--waves", type=OUTPUT_FILE, help="Write every signal, as FST."),
    click.option(
        "--cycles", metavar="FIRST:LAST", callback=_cycle_range, help="Look at these cycles only."
    ),
    click.option("--region", metavar="NAME", help="Look at this region only."),
)


def _counts(label: str, column: str, counts: Mapping[str, int]) -> list[Table]:
    table = figure_table(label, column)
    for name, count in counts.items():
        if count:
            table.add_row(name, figure(count))
    return [table] if table.rows else []


def profile_tables(profile: Profile) -> Group:
    functions = figure_table(
        "function", "calls", "cycles", "share", "with callees", "instructions", "C-SRAM"
    )
    for name, f in list(profile.functions.items())[:_FUNCTIONS_SHOWN]:
        share = f"{f.cycles / profile.cycles:.1%}"
        others = map(figure, (f.cycles_with_callees, f.instructions, f.csram_instructions))
        functions.add_row(name, figure(f.calls), figure(f.cycles), share, *others)
    if (more := len(profile.functions) - _FUNCTIONS_SHOWN) > 0:
        functions.add_row(f"{more} more in --json")

    banks = figure_table("bank", "reads", "writes")
    for bank, accesses in enumerate(zip(profile.bank_reads, profile.bank_writes, strict=True)):
        banks.add_row(str(bank), *map(figure, accesses))
    return Group(
        functions,
        *_counts("core stall", "cycles", profile.core_stalls),
        *_counts("C-SRAM activity", "cycles", profile.csram_activity),
        *_counts("C-SRAM instruction", "count", profile.opcodes),
        *_counts("bus", "transfers", profile.bus),
        banks,
    )
