"""The commands of sim/debug, as calls.

The simulator asks and we answer, so each call is a generator: it yields a command, and is sent the
event that follows.
"""

import struct
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from csram.inspect.debugger.link import Link

Result = TypeVar("Result")
Event = dict[str, Any]
Talk = Generator[str, Event, Result]
Trigger = tuple[int, int, int]  # the kind of gdb's Z packet, an address and a length


class RefusedError(Exception):
    """gdb has asked for what cannot be done. The run goes on."""


@dataclass(frozen=True)
class Stop:
    registers: list[int | None]  # x0 to x31, and the pc; None while a load has yet to fill one
    cycles: int
    instructions: int
    stalled: bool  # the core has not finished the instructions before the pc
    watch: tuple[int, int] | None  # the kind and address of a watchpoint that has fired


@dataclass(frozen=True)
class CsramState:
    register: bytes
    parameters: list[int]
    repetition: int


class Target:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._stop: Stop | None = None  # while a view of it is open
        self.outcome: Event = {}  # once the run has ended: its exit code or its fault

    def _run(self, command: str) -> Talk[Event]:
        """For a command that gdb can interrupt."""
        event = yield command
        while event["event"] == "poll":
            # Past --max-cycles, nobody wants to wait for a stalled core.
            too_long = self.outcome.get("fault", {}).get("kind") == "max_cycles"
            event = yield "interrupt" if self._link.wants_a_stop() or too_long else ""
        return event

    def _ask(self, command: str) -> Talk[Event]:
        """For a command whose reply gdb waits for."""
        event = yield command
        while event["event"] == "poll":
            self._link.wants_a_stop()
            self._link.keep_alive()
            event = yield "interrupt" if self._link.closed else ""
        return event

    def _open(self, event: Event) -> Stop:
        watch = (event["watch"], event["address"]) if "watch" in event else None
        self._stop = Stop(
            event["registers"], event["cycles"], event["instructions"], event["stalled"], watch
        )
        return self._stop

    def _leave(self) -> Talk[None]:
        if self._stop:
            self._stop = None
            yield "leave"

    def _await_stop(self, command: str) -> Talk[Stop | None]:
        event = yield from self._run(command)
        if event["event"] == "end":
            self.outcome = event
            if "fault" not in event:
                return None
            event = yield from self._run("")
        return self._open(event)

    def start(self) -> Talk[Stop | None]:
        """Runs to the first instruction. None, here and below, if the program exits."""
        return (yield from self._await_stop(""))

    def resume(self, step: bool, triggers: Iterable[Trigger]) -> Talk[Stop | None]:
        yield from self._leave()
        numbers = (str(number) for trigger in triggers for number in trigger)
        return (yield from self._await_stop(" ".join(["step" if step else "continue", *numbers])))

    def release(self, reason: str | None = None) -> Talk[None]:
        """Lets the run finish, or with a reason ends it. The simulator asks nothing more."""
        if not self.outcome:
            yield from self._leave()
            yield f"quit {reason}" if reason else "detach"
        yield "leave"

    def look(self) -> Talk[Stop]:
        return self._stop or self._open((yield from self._ask("look")))

    def read(self, address: int, length: int) -> Talk[bytes]:
        yield from self.look()
        return bytes.fromhex((yield from self._ask(f"read {address} {length}"))["bytes"])

    def csr(self, number: int) -> Talk[int]:
        yield from self.look()
        return int((yield from self._ask(f"csr {number}"))["value"])

    def csram(self) -> Talk[CsramState]:
        yield from self.look()
        event = yield from self._ask("csram")
        if "parameters" not in event:
            raise RefusedError("the C-SRAM has not finished")
        register, parameters, repetition = (
            bytes.fromhex(event[name]) for name in ("internal_register", "parameters", "repetition")
        )
        words = [word for (word,) in struct.iter_unpack("<I", parameters)]
        return CsramState(register, words, repetition[0])

    def _edit(self, command: str) -> Talk[None]:
        if self.outcome:
            raise RefusedError("nothing can be changed after a fault")
        if self._stop and self._stop.stalled:
            raise RefusedError("nothing can be changed while the core is stalled: use stepi first")
        yield from self._leave()
        if refusal := (yield from self._ask(command))["refusal"]:
            raise RefusedError(refusal)

    def set_register(self, number: int, value: int) -> Talk[None]:
        yield from self._edit(f"set {number} {value}")

    def write(self, address: int, data: bytes) -> Talk[None]:
        yield from self._edit(" ".join(map(str, ["write", address, *data])))
