"""The two ways in which a command fails, each with its exit status, and Ctrl-C."""

import threading

# Ctrl-C reaches only the main thread, which sets this for the others.
interrupted = threading.Event()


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
