"""`csram ext`: writes a new extension, and checks and prices one."""

import shlex
from pathlib import Path
from typing import Any

import click

from csram import api
from csram.api.extensions import BENCHMARK_MAX_CYCLES, TEST_INSTRUCTIONS
from csram.cli.ext_tables import step_result
from csram.cli.options import (
    extension_option,
    json_option,
    sim_option,
    size_options,
    technology_options,
)
from csram.cli.output import console, print_json
from csram.cli.program_options import cflags_option
from csram.cli.progress import could_be_fast, watching
from csram.config import DEFAULT_CONFIG
from csram.studies.ext.check import STEPS


@click.group()
def ext() -> None:
    """Write an extension, and see what it gains and costs."""


@ext.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Write a small working extension, named after its folder."""
    for path in api.ext_new(folder):
        click.echo(f"wrote {path}")
    click.echo(f"Edit them, then run: csram ext check {shlex.quote(str(folder))}")


@ext.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--stop-after",
    type=click.Choice(STEPS, case_sensitive=False),
    default=STEPS[-1],
    help="Leave out the later steps.",
)
@click.option(
    "--hw",
    default=DEFAULT_CONFIG,
    show_default=True,
    metavar="NAME|FILE",
    help="What it is added to.",
)
@size_options
@extension_option
@click.option(
    "--instructions",
    type=click.IntRange(1),
    default=TEST_INSTRUCTIONS,
    show_default=True,
    help="The length of the random test.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Draw another random test.")
@click.option(
    "--max-cycles",
    type=click.IntRange(1, 1 << 62),
    default=BENCHMARK_MAX_CYCLES,
    show_default=True,
    help="Stop a benchmark that runs longer.",
)
@cflags_option
@sim_option
@technology_options
@json_option
def check(*, folder: str, as_json: bool, **flags: Any) -> None:
    """Lint an extension, test it against its model, run its benchmark, and synthesize it.

    The benchmark and the synthesis compare the hardware without the extension and with it.
    --sim chooses what runs the benchmark; its energy always comes from the RTL.
    """

    def show(step: str, so_far: api.ExtCheck) -> None:
        console(stderr=as_json).print(step_result(step, so_far))

    prices_energy = flags["stop_after"] == STEPS[-1]
    with watching(suggest_fast=could_be_fast(flags) and not prices_energy) as watcher:
        done = api.ext_check(folder, watcher=watcher, on_step=show, **flags)
    if as_json:
        print_json(done)
