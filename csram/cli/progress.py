"""Runs independent tasks on all cores, with a progress bar for each one that is running."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from csram.cli.output import console
from csram.errors import interrupted
from csram.simulate import OnProgress

Result = TypeVar("Result")


@dataclass(frozen=True)
class Task(Generic[Result]):
    label: str
    work: Callable[[OnProgress], Result]  # it reports the cycles simulated so far
    expected_cycles: int | None = None  # only sets the bar's length


class _AbandonedError(Exception):
    """Stops a task after another has failed, or the user has interrupted."""


def run_tasks(
    tasks: Sequence[Task[Result]],
    announce: Callable[[Result], str] | None = None,
    jobs: int | None = None,
) -> list[Result]:
    """Returns the results in the tasks' order. `announce` words each one as it arrives."""
    errors = console(stderr=True)
    abandoned = threading.Event()
    bars = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[status]}"),
        TimeElapsedColumn(),
        console=errors,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not errors.is_terminal,
    )

    def perform(task: Task[Result]) -> Result:
        bar = bars.add_task(task.label, total=task.expected_cycles, status="building")

        def on_progress(cycles: int) -> None:
            if abandoned.is_set():
                raise _AbandonedError
            total = task.expected_cycles and max(task.expected_cycles, cycles + 1)
            bars.update(bar, completed=cycles, total=total, status=f"{cycles:,} cycles")

        try:
            return task.work(on_progress)
        finally:
            bars.remove_task(bar)

    with bars, ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        futures = [pool.submit(perform, task) for task in tasks]
        try:
            for future in as_completed(futures):
                result = future.result()
                if announce:
                    errors.print(announce(result))
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                interrupted.set()
            abandoned.set()
            pool.shutdown(wait=False, cancel_futures=True)
            raise
    return [future.result() for future in futures]
