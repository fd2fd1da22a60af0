"""The two ways in which a command fails, each with its exit status, and Ctrl-C."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# Ctrl-C reaches only the main thread, which sets this for the others.
interrupted = threading.Event()
# Python overlooks a signal that comes just before it blocks, so it never blocks for longer.
LONGEST_WAIT_S = 0.2


def stop_if_interrupted() -> None:
    if interrupted.is_set():
        raise KeyboardInterrupt


class CsramError(Exception):
    """A failure whose message tells the user all that they need."""

    exit_status = 1


class InputError(CsramError):
    """The command cannot start: bad input, or a missing tool."""

    exit_status = 2


class RunError(CsramError):
    """A run ended in a fault or gave a wrong result."""


class OutputError(InputError):
    """A file cannot be written."""

    record: Any = None  # the result, if the work had been done by then


@contextmanager
def keeping(record: object) -> Iterator[None]:
    """A file that cannot be written must not cost the figures."""
    try:
        yield
    except OutputError as error:
        error.record = record
        raise
