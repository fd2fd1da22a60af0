"""Flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _stacked(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")

size_options = _stacked(
    click.option("--line-bits", type=int, metavar="N", help="Override the line width."),
    click.option("--banks", type=int, metavar="N", help="Override the bank count."),
)

simulation_options = _stacked(
    click.option("--hw", metavar="NAME|FILE", help="Hardware configuration; see `csram config`."),
    size_options,
    click.option(
        "--sim",
        type=click.Choice(["verilator"], case_sensitive=False),
        default="verilator",
        show_default=True,
        help="Simulator.",
    ),
)
