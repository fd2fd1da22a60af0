"""`csram bench`: the simulators' speed on this host."""

import click

from csram import api
from csram.api.host import ROUNDS
from csram.cli.options import json_option
from csram.cli.output import console, figure_table, print_json
from csram.cli.progress import watching


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=ROUNDS, show_default=True, metavar="N")
@json_option
def bench(rounds: int, as_json: bool) -> None:
    """Measure simulated cycles per host CPU-second, on the RTL and the fast simulator."""
    with watching() as watcher:
        done = api.bench(rounds=rounds, watcher=watcher)
    if as_json:
        print_json(done)
        return
    table = figure_table("million cycles a second", "median", "slowest", "fastest")
    for model, each in done.rounds.items():
        speeds = done.cycles_per_second[model], min(each), max(each)
        table.add_row(model, *(f"{speed / 1e6:.2f}" for speed in speeds))
    compared = figure_table("ratio", "of the medians")
    for name, ratio in done.ratios.items():
        compared.add_row(name, f"{ratio:.2f}")
    sizes = ", ".join(f"{name} {cycles:,}" for name, cycles in done.full_size_cycles.items())
    console().print(f"{done.workload}: {done.cycles:,} cycles on every model of the RTL.")
    console().print(f"At full size, on both simulators: {sizes}.", table, compared)
