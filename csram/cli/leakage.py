"""`csram leakage`: the fixed-against-random t-test over B'S, unmasked and masked."""

from collections.abc import Sequence
from functools import partial

import click
from rich.console import Group
from rich.text import Text

from csram.cli.kem_common import variant_option
from csram.cli.options import extension_option, json_option, size_options
from csram.cli.output import console, figure, figure_table, print_json
from csram.cli.progress import Task, run_tasks
from csram.config import load_config
from csram.errors import InputError
from csram.frodo.firmware import Target
from csram.frodo.implementations import find_implementation
from csram.frodo.protections import MASKED
from csram.frodo.variants import Variant
from csram.leakage.assessment import Assessment, assess
from csram.leakage.traces import BATCH_TRACES, PROBES, Experiment
from csram.sim import verilator

LEAST_N, MOST_N = 32, 256
MOST_TRACES = 100_000


@click.command()
@variant_option
@click.option(
    "--impl",
    type=click.Choice(list(MASKED.parts), case_sensitive=False),
    default="nmc-full",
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
    type=click.IntRange(2 * BATCH_TRACES, MOST_TRACES),
    default=2000,
    show_default=True,
    help=f"Traces in each test, half with the fixed key; a multiple of {BATCH_TRACES}.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Chooses B', keys and masks.")
@click.option("--hw", metavar="NAME|FILE", help="Hardware configuration; see `csram config`.")
@size_options
@extension_option
@json_option
def leakage(
    *,
    variant: Variant,
    impl: str,
    n: int,
    traces: int,
    seed: int,
    hw: str | None,
    line_bits: int | None,
    banks: int | None,
    ext: tuple[str, ...],
    as_json: bool,
) -> None:
    """Test decapsulation's product B'S for first-order leakage, unmasked and masked.

    The leakage is a model: the bits that flip in each cycle on the data bus, at the banks' outputs
    and in the wrapper's registers.
    """
    for flag, value, multiple in (("--n", n, 16), ("--traces", traces, BATCH_TRACES)):
        if value % multiple:
            raise InputError(f"{flag} must be a multiple of {multiple}, and {value} is not")
    implementation = find_implementation(impl)
    config = load_config(hw or implementation.default_hw, line_bits, banks, ext)
    results = [
        _run(
            Experiment(Target(variant.shrunk(n), implementation, config, protection), seed), traces
        )
        for protection in (None, MASKED)
    ]
    if as_json:
        runs = [result.to_json() for result in results]
        settings = {"variant": variant.name, "n": n, "seed": seed}
        print_json({"schema": 1, **settings, "runs": runs, "tools": verilator.tool_versions()})
    else:
        console().print(_report(variant, results))


def _run(experiment: Experiment, traces: int) -> Assessment:
    label = "masked" if experiment.target.protection else "unmasked"
    tasks = [
        Task(f"{label}, from trace {first:,}", partial(experiment.run_batch, number))
        for number, first in enumerate(range(0, traces, BATCH_TRACES))
    ]
    return assess(experiment.target, run_tasks(tasks))


def _report(variant: Variant, results: Sequence[Assessment]) -> Group:
    target = results[0].target
    heading = (
        f"B'S of {variant.name} at n = {target.variant.n}, by {target.implementation.name} on "
        f"{target.config.name}.\n{results[0].traces:,} traces each, a fixed S against random ones; "
        "every product matches numpy's.\n"
    )
    columns = ("cycles", *PROBES, "threshold", "points\nabove it", "leaks")
    table = figure_table("", *columns, title="Largest |t| of simulated bit flips")
    for result in results:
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
