"""Results go to standard output; progress and logs to standard error."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Table

from csram.config import HardwareConfig
from csram.support import table as plain
from csram.support.errors import OutputError
from csram.support.record import Record


def console(stderr: bool = False) -> Console:
    """Markup is off, so that names that users chose stay text."""
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = 160  # a file or pipe has no edge at which to fold figures
    return made


def print_json(record: Record | HardwareConfig) -> None:
    click.echo(json.dumps(record.to_json(), indent=2))


@contextmanager
def showing_if_unsaved(show: Callable[[Any], None]) -> Iterator[None]:
    """Prints the result of work whose files could not be written, ahead of that error."""
    try:
        yield
    except OutputError as error:
        if error.record:
            show(error.record)
        raise


def simulator_title(sim: str) -> str:
    return "the fast simulator" if sim == "fast" else sim.capitalize()


def figure(value: int | None) -> str:
    return "-" if value is None else f"{value:,}"


def figure_table(label: str, *columns: str, title: str | None = None) -> Table:
    """A column of labels, then columns of figures."""
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(label, overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", overflow="fold")
    return table


def compact_table(title: str, label: str, *columns: str) -> Table:
    table = figure_table(label, *columns, title=title)
    table.collapse_padding = True
    table.min_width = len(title)
    return table


def shown(table: plain.Table) -> Table:
    """One of the report's tables, for a terminal."""
    drawn = compact_table(plain.printable(table.title), *table.columns)
    for row in table.text_rows():
        drawn.add_row(*row, style="italic" if "published" in row[1:2] else None)
    return drawn
