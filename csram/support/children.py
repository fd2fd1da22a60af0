"""Starts other programs so that none outlives an interrupted command.

They stay in our process group, so that Ctrl-Z and a signal to the whole group reach them too.
"""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from csram.support.errors import LONGEST_WAIT_S, interrupted, stop_if_interrupted

Child = subprocess.Popen[Any]

_running: dict[Child, bool] = {}  # with whether it has something to save


def _kill_with_descendants(process: Child) -> None:
    import psutil  # only an interruption waits for this import

    if process.poll() is not None:
        return
    family = []
    with suppress(psutil.Error):
        family.append(psutil.Process(process.pid))
    for member in family:
        with suppress(psutil.Error):
            member.suspend()  # so that it starts no other meanwhile
            family += member.children()
    for member in family:
        with suppress(psutil.Error):
            member.kill()


@contextmanager
def child(argv: Sequence[str | Path], saves: bool = False, **options: Any) -> Iterator[Child]:
    """A Popen. One that `saves` its work on SIGTERM gets the time for that after Ctrl-C."""
    stop_if_interrupted()
    with subprocess.Popen(argv, **options) as process:
        try:
            _running[process] = saves
            stop_if_interrupted()
            yield process
        except BaseException:
            _kill_with_descendants(process)
            process.wait()
            raise
        finally:
            _running.pop(process, None)
    if process.returncode:
        stop_if_interrupted()  # it has not failed, but been stopped


def output_of(process: Child) -> tuple[str, str]:
    """All that it prints until it ends."""
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=LONGEST_WAIT_S)


def interrupt_children(at_once: bool = False) -> None:
    """Tells every thread of Ctrl-C, and ends the programs that they wait for."""
    interrupted.set()
    for process, saves in _running.copy().items():
        if saves and not at_once:
            process.terminate()
        else:
            _kill_with_descendants(process)
