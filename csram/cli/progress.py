"""Shows how long work is going: a bar for each running task, and a line for each step."""

import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any

import click

from csram.cli.output import console
from csram.sim.job import DEFAULT_SIM
from csram.support.tasks import OnProgress, Watcher
from csram.support.writing import naming

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

LONG_RUN_CYCLES = 5_000_000  # some five seconds of the RTL
_SUGGESTION = "This is a long run for the RTL: --sim fast counts the same cycles far sooner."


def could_be_fast(flags: Mapping[str, Any]) -> bool:
    """Whether a command runs the RTL for nothing that only the RTL can give."""
    return flags["sim"] == DEFAULT_SIM and not (flags.get("energy") or flags.get("waves"))


def _bars(terminal: "Console") -> "Progress":
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn  # slow to import

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[status]}"),
        TimeElapsedColumn(),
        console=terminal,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )


@contextmanager
def _bar(bars: "Progress", label: str, expected_cycles: int | None) -> Iterator[OnProgress]:
    bar = bars.add_task(label, total=expected_cycles, status="building")

    def show(cycles: int) -> None:
        total = expected_cycles and max(expected_cycles, cycles + 1)
        bars.update(bar, completed=cycles, total=total, status=f"{cycles:,} cycles")

    try:
        yield show
    finally:
        bars.remove_task(bar)


class _Display(Watcher):
    def __init__(self, as_json: bool, suggest_fast: bool) -> None:
        self._as_json, self._errors = as_json, console(stderr=True)
        self._suggestions = threading.Semaphore(suggest_fast)  # one, for whichever task is first
        self.bars = _bars(self._errors) if self._errors.is_terminal else None

    def say(self, line: str) -> None:
        with suppress(OSError):  # after SIGHUP there is no terminal, but files are still to write
            self._errors.print(line, soft_wrap=True)

    def console(self, text: bytes) -> None:
        """With --json, a program's console is only a log."""
        stream = sys.stderr if self._as_json else sys.stdout
        with naming("the program's output"):
            if stream.isatty():
                stream.write(text.decode(errors="replace"))  # as text, which passes above the bars
            else:
                click.echo(text, nl=False, err=self._as_json)

    @contextmanager
    def task(self, label: str, expected_cycles: int | None) -> Iterator[OnProgress]:
        shown = _bar(self.bars, label, expected_cycles) if self.bars else super().task(label, None)
        with shown as show:

            def on_progress(cycles: int) -> None:
                if cycles >= LONG_RUN_CYCLES and self._suggestions.acquire(blocking=False):
                    self.say(_SUGGESTION)
                show(cycles)

            yield on_progress


@contextmanager
def watching(as_json: bool = False, suggest_fast: bool = False) -> Iterator[Watcher]:
    display = _Display(as_json, suggest_fast)
    live: AbstractContextManager[object] = display.bars or nullcontext()
    with live:
        yield display
