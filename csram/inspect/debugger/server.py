"""Answers the packets of gdb's remote protocol."""

import os
import re
from enum import IntEnum
from pathlib import Path
from typing import Any

from csram.inspect.debugger import registers
from csram.inspect.debugger.link import PACKET_BYTES, Link
from csram.inspect.debugger.monitor import monitor
from csram.inspect.debugger.registers import FIRST_CSR, PC
from csram.inspect.debugger.target import RefusedError, Stop, Talk, Target, Trigger
from csram.sim.faults import describe_fault
from csram.sim.job import Job
from csram.sim.memory import Memory


class Signal(IntEnum):
    """As gdb numbers them on every host."""

    INT = 2
    ILL = 4
    TRAP = 5
    ABRT = 6
    EMT = 7
    SEGV = 11
    SYS = 12
    STOP = 17
    XCPU = 24


_FAULT_SIGNALS = {
    **dict.fromkeys(("load", "store", "jump", "bounds", "bad_pointer", "bad_name"), Signal.SEGV),
    **dict.fromkeys(("early_load", "early_store"), Signal.SEGV),
    "bad_field": Signal.SEGV,
    **dict.fromkeys(("tohost", "tohost_call", "tohost_file", "tohost_text"), Signal.SYS),
    **dict.fromkeys(("csram", "unmodelled"), Signal.ILL),
    "sleep": Signal.STOP,
    "max_cycles": Signal.XCPU,
}
_EBREAK, _ECALL = 3, 11
_WATCHES = {2: "watch", 3: "rwatch", 4: "awatch"}
_FEATURES = (
    f"PacketSize={PACKET_BYTES:x};QStartNoAckMode+;qXfer:features:read+;qXfer:exec-file:read+"
)
_NUMBER, _BYTES = "([0-9a-fA-F]{1,8})", "((?:[0-9a-fA-F]{2})*)"
_MALFORMED, _NO_MEMORY = "E16", "E0e"  # EINVAL and EFAULT


def _signal(fault: dict[str, Any], stepping: bool) -> Signal:
    if fault["kind"] != "trap":
        return _FAULT_SIGNALS.get(fault["kind"], Signal.ABRT)
    # gdb would take SIGTRAP for the end of its step, and `next` would go on past the fault.
    ebreak = Signal.EMT if stepping else Signal.TRAP
    return {_EBREAK: ebreak, _ECALL: Signal.SYS}.get(fault["code"], Signal.ILL)


class _MalformedError(Exception):
    pass


def _fields(pattern: str, text: str) -> tuple[str, ...]:
    if match := re.fullmatch(pattern, text):
        return match.groups()
    raise _MalformedError


def _numbers(pattern: str, text: str) -> list[int]:
    return [int(field, 16) for field in _fields(pattern, text)]


def _word(value: int | None) -> str:
    return "xx" * 4 if value is None else value.to_bytes(4, "little").hex()


class Server:
    def __init__(self, job: Job, link: Link, elf: Path) -> None:
        self._job, self._link, self._target = job, link, Target(link)
        self._csrs = registers.csrs(job.config.corev)
        self._documents = {
            "features": registers.description(job.config.corev),
            "exec-file": os.fsencode(elf).decode("latin-1"),
        }
        self._triggers: set[Trigger] = set()
        self._status = ""  # why the run has stopped

    def serve(self) -> Talk[None]:
        """Yields every answer to the simulator, from its first question to its last."""
        self._note((yield from self._target.start()), stepping=False)
        reason: str | None = None
        while not self._status.startswith(("W", "X")):
            packet = self._link.receive()
            if packet is None:
                reason = "the connection to gdb was lost"
                break
            if packet.partition(";")[0] in ("D", "k", "vKill"):
                reason = None if packet[0] == "D" else "gdb killed the program"
                if packet != "k":
                    self._link.send("OK")
                break
            try:
                self._link.send((yield from self._reply(packet)))
            except _MalformedError:
                self._link.send(_MALFORMED)
            except RefusedError as refusal:
                self._link.send(f"E.{refusal}")
            self._link.acknowledges &= packet != "QStartNoAckMode"
        self._link.close()
        yield from self._target.release(reason)

    def _reply(self, packet: str) -> Talk[str]:
        """An empty one says that the packet is not supported."""
        letter, rest = packet[:1], packet[1:]
        if letter in ("c", "s", "C", "S"):
            _fields("" if letter.islower() else _NUMBER, rest)  # a signal means nothing to the core
            return (yield from self._resume(stepping=letter in "sS"))
        if letter == "g":
            return "".join(map(_word, (yield from self._target.look()).registers))
        if letter == "p":
            return _word((yield from self._register(*_numbers(_NUMBER, rest))))
        if letter == "P":
            number, value = _fields(f"{_NUMBER}=([0-9a-fA-F]{{8}})", rest)
            yield from self._set(int(number, 16), int.from_bytes(bytes.fromhex(value), "little"))
            return "OK"
        if letter == "m":
            address, length = _numbers(f"{_NUMBER},{_NUMBER}", rest)
            data = yield from self._target.read(address, min(length, PACKET_BYTES // 2))
            return data.hex() or _NO_MEMORY
        if letter == "M":
            start, size, digits = _fields(f"{_NUMBER},{_NUMBER}:{_BYTES}", rest)
            if 2 * int(size, 16) != len(digits):
                raise _MalformedError
            yield from self._target.write(int(start, 16), bytes.fromhex(digits))
            return "OK"
        if letter in ("Z", "z"):
            kind, address, length = _numbers(f"([0-4]),{_NUMBER},{_NUMBER}", rest)
            change = self._triggers.add if letter == "Z" else self._triggers.discard
            change((kind, address, length))
            return "OK"
        if packet.startswith("qRcmd,"):
            line = bytes.fromhex(*_fields(f"qRcmd,{_BYTES}", packet)).decode(errors="replace")
            self._link.print((yield from monitor(self._job.config, self._target, line)))
            return "OK"
        return self._query(packet)

    def _query(self, packet: str) -> str:
        name, _, rest = packet.partition(":")
        if name == "qXfer" and (document := self._documents.get(rest.partition(":")[0])):
            start, length = _numbers(f"[a-z-]+:read:[^:]*:{_NUMBER},{_NUMBER}", rest)
            more = start + length < len(document)
            return ("m" if more else "l") + document[start : start + length]
        if name.startswith("H"):
            return "OK"
        # "Not attached" makes gdb kill the program when it quits.
        fixed = {"qSupported": _FEATURES, "QStartNoAckMode": "OK", "qAttached": "0"}
        return self._status if name == "?" else fixed.get(name, "")

    def _register(self, number: int) -> Talk[int | None]:
        if number <= PC:
            return (yield from self._target.look()).registers[number]
        if number - FIRST_CSR not in self._csrs:
            raise RefusedError(f"there is no register {number}")
        return (yield from self._target.csr(number - FIRST_CSR))

    def _set(self, number: int, value: int) -> Talk[None]:
        if number > PC and number - FIRST_CSR not in registers.WRITABLE_CSRS:
            raise RefusedError("this register cannot be written")
        if number == PC and value % 2:
            raise RefusedError("the pc must be even")
        yield from self._target.set_register(number, value)

    def _resume(self, stepping: bool) -> Talk[str]:
        if self._target.outcome:
            self._status = "X" + self._status[1:3]
            return self._status
        self._note((yield from self._target.resume(stepping, sorted(self._triggers))), stepping)
        if fault := self._target.outcome.get("fault"):
            self._link.print(f"csram: {describe_fault(self._job, fault, Memory.before(self._job))}")
        return self._status

    def _note(self, stop: Stop | None, stepping: bool) -> None:
        outcome = self._target.outcome
        if stop is None:
            code = outcome["exit_code"]
            self._status = f"W{code if code >= 0 else code % 256 or 255:02x}"
        elif outcome:
            self._status = f"T{_signal(outcome['fault'], stepping):02x}"
        elif self._link.wants_a_stop():
            self._status = f"T{Signal.INT:02x}"
        else:
            watch = f"{_WATCHES[stop.watch[0]]}:{stop.watch[1]:x};" if stop.watch else ""
            self._status = f"T{Signal.TRAP:02x}{watch}"
        self._link.interrupted = False
