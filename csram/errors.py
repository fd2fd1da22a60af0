"""The two ways in which a command fails, each with its exit status."""


class CsramError(Exception):
    """A failure whose message tells the user all that they need."""

    exit_status = 1


class InputError(CsramError):
    """The command cannot start: bad input, or a missing tool."""

    exit_status = 2


class RunError(CsramError):
    """A run ended in a fault or gave a wrong result."""
