"""`csram matmul`: computes B = AS + E mod 2^16, of any shape."""

from pathlib import Path
from typing import Any

import click
from rich.console import Group
from rich.text import Text

from csram import api
from csram.cli.energy import cost_tables
from csram.cli.options import (
    OUTPUT_FILE,
    energy_options,
    json_option,
    simulation_options,
)
from csram.cli.output import (
    console,
    figure,
    figure_table,
    print_json,
    showing_if_unsaved,
    simulator_title,
)
from csram.cli.progress import could_be_fast, watching
from csram.cli.workload_options import implementations_help
from csram.workloads.matmul.kernels import DEFAULT_KERNEL, KERNELS
from csram.workloads.matmul.problem import MOST_ENTRIES, Shape
from csram.workloads.matmul.workload import Matmul

_FILE = click.Path(dir_okay=False, path_type=Path)
_EPILOG = (
    f"A, S and B may have {MOST_ENTRIES:,} entries together.\n\n{implementations_help([Matmul()])}"
)


@click.command(epilog=_EPILOG)
@click.option("--shape", metavar="M,N,L", help="Random matrices: A is M x N, and S is N x L.")
@click.option("--seed", type=click.IntRange(0), help="The seed for --shape; 0 by default.")
@click.option("--a", type=_FILE, metavar="A.npy", help="A, of any integer type and order.")
@click.option("--s", type=_FILE, metavar="S.npy", help="S, likewise.")
@click.option("--e", type=_FILE, metavar="E.npy", help="E, likewise; zero by default.")
@click.option(
    "--impl",
    type=click.Choice(KERNELS, case_sensitive=False),
    default=DEFAULT_KERNEL,
    show_default=True,
    help="Implementation; see below.",
)
@click.option("--out", type=OUTPUT_FILE, metavar="B.npy", help="Write B, as uint16.")
@simulation_options
@energy_options
@json_option
def matmul(*, as_json: bool, **flags: Any) -> None:
    """Compute B = AS + E mod 2^16, check it against numpy, and count its cycles."""
    show = print_json if as_json else _show
    with showing_if_unsaved(show), watching(suggest_fast=could_be_fast(flags)) as watcher:
        run = api.matmul(watcher=watcher, **flags)
    show(run)


def _show(run: api.MatmulRun) -> None:
    config, shape = run.config, Shape(*run.shape)
    ram_mib = config.to_json()["ram_bytes"] / 2**20
    heading = (
        f"B = AS + E mod 2^16, M x N x L = {shape}, by {run.impl} on {config.name}.\n"
        f"{config.line_bits}-bit lines, {ram_mib:g} MiB of RAM. "
        f"Simulated by {simulator_title(run.sim)}; B matches numpy's."
    )
    table = figure_table("", "whole call")
    table.add_row("multiply-accumulates", figure(shape.products))
    if run.cycles is not None:
        table.add_row("cycles", figure(run.cycles))
        table.add_row("cycles for each", f"{run.cycles / shape.products:,.3f}")
    table.add_row("instructions", figure(run.instructions))
    table.add_row("of which C-SRAM", figure(run.csram_instructions))
    if run.lane_use is not None:
        table.add_row("lane use", f"{run.lane_use:.1%}")
    costs = [cost_tables({"": [("whole call", run.energy)]})] if run.energy else []
    console().print(Group(Text(heading), table, *costs))
