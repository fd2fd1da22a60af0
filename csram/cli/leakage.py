"""`csram leakage`: the fixed-against-random t-test over B'S, unmasked and masked."""

from typing import Any

import click
from rich.console import Group
from rich.text import Text

from csram import api
from csram.api.side_channels import (
    DEFAULT_IMPLEMENTATION,
    DEFAULT_TRACES,
    LEAST_N,
    LEAST_TRACES,
    MOST_N,
    MOST_TRACES,
)
from csram.cli.options import extension_option, json_option, size_options
from csram.cli.output import console, figure, figure_table, print_json
from csram.cli.progress import watching
from csram.cli.workload_options import variant_option
from csram.sim.job import DEFAULT_SIM
from csram.workloads.frodo.leakage.traces import BATCH_TRACES, PROBES
from csram.workloads.frodo.protections import MASKED
from csram.workloads.frodo.workload import FrodoKem


@click.command()
@variant_option([FrodoKem()])
@click.option(
    "--impl",
    type=click.Choice(list(MASKED.parts), case_sensitive=False),
    default=DEFAULT_IMPLEMENTATION,
    show_default=True,
    help="Implementation.",
)
@click.option(
    "--n",
    type=click.IntRange(LEAST_N, MOST_N),
    default=LEAST_N,
    show_default=True,
    help="The variant's n is cut down to this multiple of 16.",
)
@click.option(
    "--traces",
    type=click.IntRange(LEAST_TRACES, MOST_TRACES),
    default=DEFAULT_TRACES,
    show_default=True,
    help=f"Traces in each test, half with the fixed key; a multiple of {BATCH_TRACES}.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Chooses B', keys and masks.")
@click.option("--hw", metavar="NAME|FILE", help="Hardware configuration; see `csram config`.")
@size_options
@extension_option
@click.option(
    "--sim",
    metavar="NAME",
    default=DEFAULT_SIM,
    help=f"Only {DEFAULT_SIM} has the signals that leak, so CSRAM_SIM is passed over.",
)
@json_option
def leakage(*, as_json: bool, **flags: Any) -> None:
    """Test decapsulation's product B'S for first-order leakage, unmasked and masked.

    The leakage is a model: the bits that flip in each cycle on the data bus, at the banks' outputs
    and in the wrapper's registers.
    """
    with watching() as watcher:
        done = api.leakage(watcher=watcher, **flags)
    if as_json:
        print_json(done)
    else:
        console().print(_report(done))


def _report(done: api.Leakage) -> Group:
    first = done.runs[0]
    heading = (
        f"B'S of {done.variant} at n = {done.n}, by {first.impl} on {first.hw}.\n"
        f"{first.traces:,} traces each, a fixed S against random ones; "
        "every product matches numpy's.\n"
    )
    columns = ("cycles", *PROBES, "threshold", "points\nabove it", "leaks")
    table = figure_table("", *columns, title="Largest |t| of simulated bit flips")
    for result in done.runs:
        table.add_row("masked" if result.masked else "unmasked", style="bold")
        for name, step in result.steps.items():
            table.add_row(
                f" {name}",
                figure(step.cycles),
                *(f"{value:.1f}" for value in (*step.largest_t.values(), step.threshold)),
                figure(step.leaking_points),
                "yes" if step.leaks else "no",
            )
    note = (
        "Only the product is masked. Loading handles S as the secret key stores it, and the\n"
        "result is B'S with its shares added up. The leakage is a model, not a measurement."
    )
    return Group(Text(heading), table, Text(note))
