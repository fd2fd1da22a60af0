"""Makes SIGTERM and SIGHUP unwind a command as Ctrl-C does."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# `timeout` and a closing terminal each send their signal twice, which must not stop the clean-up.
_ECHO_S = 1.0


@contextmanager
def ending_tidily() -> Iterator[None]:
    """Once the block has unwound, SIGTERM or SIGHUP ends the process as it would have done."""
    heard: list[tuple[int, float]] = []

    def unwind(number: int, _frame: object) -> None:
        if not heard or time.monotonic() - heard[-1][1] > _ECHO_S:
            heard.append((number, time.monotonic()))
            raise KeyboardInterrupt

    # Under nohup, and in a shell's background, some are ignored and stay so.
    heeded = [number for number in _ENDING if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, unwind) for number in heeded}
    try:
        yield
    finally:
        # A process that has heard one is ending, and an echo must not change how.
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if heard else handler)
        if heard and (first := signal.Signals(heard[0][0])) != signal.SIGINT:
            signal.signal(first, before[first])
            signal.raise_signal(first)
