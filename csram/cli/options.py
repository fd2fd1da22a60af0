"""Flags that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from csram.sim.backends import BACKENDS
from csram.sim.job import DEFAULT_SIM

Command = TypeVar("Command", bound=Callable[..., Any])


def stacked(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


# The command itself checks it, against all its other files.
OUTPUT_FILE = click.Path(readable=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")

size_options = stacked(
    click.option("--line-bits", type=int, metavar="N", help="Override the line width."),
    click.option("--banks", type=int, metavar="N", help="Override the bank count."),
)

extension_option = click.option(
    "--ext",
    metavar="DIR|NAME",
    multiple=True,
    help="Add an extension to the hardware; may be repeated. See `csram ext`.",
)

sim_option = click.option(
    "--sim",
    type=click.Choice(BACKENDS, case_sensitive=False),
    default=DEFAULT_SIM,
    show_default=True,
    envvar="CSRAM_SIM",
    show_envvar=True,
    help="verilator is the RTL; fast counts the same cycles far sooner; spike counts no cycles.",
)

simulation_options = stacked(
    click.option("--hw", metavar="NAME|FILE", help="Hardware configuration; see `csram config`."),
    size_options,
    extension_option,
    sim_option,
)


def _clock_period(_context: click.Context, _option: click.Option, ns: float | None) -> float | None:
    if ns is not None and not 0 < ns < math.inf:
        raise click.BadParameter("it must be a positive number of nanoseconds")
    return ns


technology_options = stacked(
    click.option(
        "--tech",
        metavar="NAME|FILE",
        help="osu018, sg13g2 or a description file. Default: sg13g2 where present, else osu018.",
    ),
    click.option("--download", is_flag=True, help="Fetch the technology's files if need be."),
    click.option(
        "--clock-ns",
        type=float,
        callback=_clock_period,
        metavar="T",
        help="Clock period. Default: the shortest that the hardware meets.",
    ),
)

energy_options = stacked(
    click.option("--energy", is_flag=True, help="Also synthesize; report time, area and energy."),
    technology_options,
)
