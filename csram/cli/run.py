"""`csram run`: runs a user's program."""

from typing import Any

import click
from click.core import ParameterSource
from rich.console import Group

from csram import api
from csram.cli.energy import run_cost_tables
from csram.cli.inspection import inspection_options, profile_tables
from csram.cli.options import OUTPUT_FILE, energy_options, json_option, simulation_options
from csram.cli.output import console, print_json, showing_if_unsaved
from csram.cli.program_options import INPUT_FILE, Transfer, macro_values, program_options, transfers
from csram.cli.progress import could_be_fast, watching
from csram.cli.run_tables import run_tables
from csram.sim.job import DEFAULT_MAX_CYCLES


def _one_each(
    context: click.Context, option: click.Option, given: list[str]
) -> dict[str, str] | None:
    values = macro_values(context, option, given)
    if any(len(each) > 1 for each in values.values()):
        raise click.BadParameter("it takes one value for each macro; `csram sweep` takes several")
    return {name: value for name, (value,) in values.items()} or None


@click.command()
@click.argument("program", metavar="PROGRAM...", nargs=-1, required=True, type=INPUT_FILE)
@click.option(
    "--define", metavar="NAME=VALUE", multiple=True, callback=_one_each, help="Define a macro."
)
@program_options(DEFAULT_MAX_CYCLES)
@click.option(
    "--dump",
    metavar="SYMBOL=FILE.npy",
    multiple=True,
    callback=transfers(OUTPUT_FILE),
    help="Save a variable after the run.",
)
@click.option("--elf", type=OUTPUT_FILE, help="Keep the linked program, for a debugger.")
@click.option(
    "--gdb",
    type=int,
    metavar="PORT",
    help="Wait for gdb on this port of 127.0.0.1; 0 picks a free one. Uses --sim fast.",
)
@simulation_options
@inspection_options
@energy_options
@json_option
def run(*, dump: list[Transfer], as_json: bool, **flags: Any) -> None:
    """Run C, C++ and assembly, or one RV32IMC ELF file, by default on the hardware `full`."""
    chosen = click.get_current_context().get_parameter_source("sim") == ParameterSource.COMMANDLINE
    if flags["gdb"] is not None and not chosen:
        flags["sim"] = None
    show = print_json if as_json else _show
    with showing_if_unsaved(show), watching(as_json, could_be_fast(flags)) as watcher:
        done = api.run(save=dump, watcher=watcher, **flags)
    show(done)
    if done.complaint:
        raise api.RunError(done.complaint)


def _show(done: api.ProgramRun) -> None:
    if done.console and not done.console.endswith("\n"):
        click.echo()
    before = [profile_tables(done.profile)] if done.profile else []
    after = [run_cost_tables(done.energy)] if done.energy else []
    console().print(Group(*before, run_tables(done), *after))
