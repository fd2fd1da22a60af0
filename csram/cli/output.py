"""Results go to standard output; progress and logs to standard error."""

import json
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Table


def console(stderr: bool = False) -> Console:
    """Markup is off, so that names that users chose stay text."""
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = 160  # a file or pipe has no edge at which to fold figures
    return made


def print_json(document: dict[str, Any]) -> None:
    click.echo(json.dumps(document, indent=2))


def figure(value: int | None) -> str:
    return "-" if value is None else f"{value:,}"


def figure_table(label: str, *columns: str, title: str | None = None) -> Table:
    """A column of labels, then columns of figures."""
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(label, overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", overflow="fold")
    return table
