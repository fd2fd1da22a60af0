"""Runs independent tasks on all cores, and tells a watcher how they are doing."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from csram.support.children import interrupt_children
from csram.support.errors import LONGEST_WAIT_S, interrupted

Result = TypeVar("Result")
OnProgress = Callable[[int], None]  # hears the cycles simulated so far


@dataclass(frozen=True)
class Task(Generic[Result]):
    label: str
    work: Callable[[OnProgress], Result]
    expected_cycles: int | None = None  # a rough guess, for a progress bar


class Watcher:
    """Hears how long work is going, from any thread. This one ignores it all."""

    def say(self, line: str) -> None:
        """A step has begun or ended, or a tool has warned of something."""

    def console(self, text: bytes) -> None:
        """A user's program has printed this."""

    def task(self, label: str, expected_cycles: int | None) -> AbstractContextManager[OnProgress]:
        """Is open while one task runs."""
        return nullcontext(lambda _cycles: None)


SILENT = Watcher()


class _AbandonedError(Exception):
    """Stops a task after another has failed, or the user has interrupted."""


def run_tasks(
    tasks: Sequence[Task[Result]],
    watcher: Watcher = SILENT,
    announce: Callable[[Result], str] | None = None,
    jobs: int | None = None,
) -> list[Result]:
    """Returns the results in the tasks' order. `announce` words each one as it arrives."""
    abandoned = threading.Event()

    def perform(task: Task[Result]) -> Result:
        with watcher.task(task.label, task.expected_cycles) as show:

            def on_progress(cycles: int) -> None:
                if abandoned.is_set():
                    raise _AbandonedError
                show(cycles)

            return task.work(on_progress)

    futures: list[Future[Result]] = []
    with ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        try:
            futures.extend(pool.submit(perform, task) for task in tasks)
            for future in _as_completed(futures):
                result = future.result()
                if announce:
                    watcher.say(announce(result))
        except BaseException as error:
            abandoned.set()
            _wind_down(futures, isinstance(error, KeyboardInterrupt))
            raise
    return [future.result() for future in futures]


def _as_completed(futures: Sequence[Future[Result]]) -> Iterator[Future[Result]]:
    done: SimpleQueue[Future[Result]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(done.put)
    left = len(futures)
    while left:
        with suppress(Empty):
            yield done.get(timeout=LONGEST_WAIT_S)
            left -= 1


def _wind_down(futures: Sequence[Future[Result]], by_interruption: bool) -> None:
    """Waits for the tasks that have begun. Ctrl-C meanwhile ends their programs at once."""
    # Tasks may run tasks, and only the main thread knows when an interruption is over.
    outermost = threading.current_thread() is threading.main_thread()
    begun = [future for future in futures if not future.cancel()]
    try:
        if by_interruption and outermost:
            interrupt_children()
        wait(begun)
    except KeyboardInterrupt:
        interrupt_children(at_once=True)
        wait(begun)
        raise
    finally:
        if outermost:
            interrupted.clear()  # a script or a notebook may go on
