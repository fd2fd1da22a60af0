"""`csram cache`: its size, and pruning."""

import click
from rich.filesize import decimal

from csram import api
from csram.cli.options import json_option
from csram.cli.output import console, figure, figure_table, print_json


@click.command()
@click.option("--prune", is_flag=True, help="Remove the builds that no running command uses.")
@click.option(
    "--older-than", type=float, metavar="DAYS", help="Prune only what has been unused for so long."
)
@json_option
def cache(prune: bool, older_than: float | None, as_json: bool) -> None:
    """Show the size of the cache of builds, or prune it."""
    done = api.cache(prune=prune, older_than=older_than)
    if as_json:
        print_json(done)
        return
    if done.removed:
        console().print(f"Removed {done.removed.entries:,} entries, {decimal(done.removed.bytes)}.")
    if done.in_use and done.in_use.entries:
        console().print(f"Kept {done.in_use.entries:,} that a running command uses.")
    table = figure_table("contents", "entries", "size")
    for name, share in (*done.contents.items(), ("total", done)):
        table.add_row(name, figure(share.entries), decimal(share.bytes))
    console().print(table, f"The cache is in {done.folder}.")
