"""`csram compare`: runs several implementations of a workload on the same inputs."""

from typing import Any

import click

from csram import api
from csram.cli.comparison_tables import comparison
from csram.cli.options import energy_options, json_option, simulation_options
from csram.cli.output import console, print_json
from csram.cli.progress import could_be_fast, watching
from csram.cli.workload_options import (
    implementations_help,
    operation_option,
    own_options,
    variant_option,
)


@click.command(epilog=implementations_help())
@variant_option()
@click.option(
    "--impl",
    metavar="NAME|FILE.c",
    multiple=True,
    help="Implementation; may be repeated. By default, all that can run.",
)
@operation_option()
@own_options()
@simulation_options
@energy_options
@json_option
def compare(*, as_json: bool, **flags: Any) -> None:
    """Compare implementations on the same inputs: for a KEM, known-answer record 0."""
    with watching(suggest_fast=could_be_fast(flags)) as watcher:
        done = api.compare(watcher=watcher, **flags)
    if as_json:
        print_json(done)
    else:
        console().print(comparison([run.point() for run in done.runs]))
