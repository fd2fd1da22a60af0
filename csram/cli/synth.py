"""`csram synth`: what a C-SRAM costs in area, power and delay, alone or against another."""

from typing import Any

import click

from csram import api
from csram.api.hardware import MEASURES, MOST_REMAPS
from csram.cli.options import extension_option, json_option, size_options, technology_options
from csram.cli.output import console, print_json
from csram.cli.progress import watching
from csram.cli.synth_tables import synthesis_tables
from csram.config import DEFAULT_CONFIG
from csram.records.synthesis import DEFAULT_REMAPS


@click.command()
@click.option("--hw", default=DEFAULT_CONFIG, metavar="NAME|FILE", help="The design to price.")
@click.option("--against", metavar="NAME|FILE", help="A design to compare it with.")
@size_options
@extension_option
@technology_options
@click.option("--wire-load", metavar="NAME", help="Time under another of the library's models.")
@click.option(
    "--remaps",
    type=click.IntRange(0, MOST_REMAPS),
    default=DEFAULT_REMAPS,
    show_default=True,
    help="In a comparison, further mappings in shuffled order, to measure the flow's noise.",
)
@click.option(
    "--without",
    type=click.Choice(MEASURES, case_sensitive=False),
    multiple=True,
    help="Leave multiplier sharing, operand isolation or clock gating out of both designs.",
)
@click.option("--fpga", is_flag=True, help="Add Artix-7 resource estimates.")
@json_option
def synth(*, as_json: bool, **flags: Any) -> None:
    """Synthesize a C-SRAM, and report its area, its power and the clock of its SoC.

    --ext adds to --hw alone, so `--ext DIR --hw H --against H` prices that extension.
    """
    with watching() as watcher:
        done = api.synth(watcher=watcher, **flags)
    if as_json:
        print_json(done)
    else:
        for piece in synthesis_tables(done):
            console().print(piece)
