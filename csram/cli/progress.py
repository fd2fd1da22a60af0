"""Shows how long work is going: a bar for each running task, and a line for each step."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from csram.cli.output import console
from csram.support.tasks import OnProgress, Watcher


class _Display(Watcher):
    def __init__(self, as_json: bool) -> None:
        self._as_json, self._errors = as_json, console(stderr=True)
        self.bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[status]}"),
            TimeElapsedColumn(),
            console=self._errors,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            disable=not self._errors.is_terminal,
        )

    def say(self, line: str) -> None:
        self._errors.print(line, soft_wrap=True)

    def console(self, text: bytes) -> None:
        """With --json, a program's console is only a log."""
        stream = sys.stderr if self._as_json else sys.stdout
        if stream.isatty():
            stream.write(text.decode(errors="replace"))  # as text, which passes above the bars
        else:
            click.echo(text, nl=False, err=self._as_json)

    @contextmanager
    def task(self, label: str, expected_cycles: int | None) -> Iterator[OnProgress]:
        bar = self.bars.add_task(label, total=expected_cycles, status="building")

        def show(cycles: int) -> None:
            total = expected_cycles and max(expected_cycles, cycles + 1)
            self.bars.update(bar, completed=cycles, total=total, status=f"{cycles:,} cycles")

        try:
            yield show
        finally:
            self.bars.remove_task(bar)


@contextmanager
def watching(as_json: bool = False) -> Iterator[Watcher]:
    display = _Display(as_json)
    with display.bars:
        yield display
