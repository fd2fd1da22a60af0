"""Turns a simulator's fault report into one message that names the cause."""

import os
import tempfile
from collections.abc import Container
from pathlib import Path
from typing import Any

from csram.build.variables import Variables
from csram.config import HardwareConfig
from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.isa.encoding import Fault, Word, disassemble, status_address
from csram.isa.parameters import Parameters
from csram.isa.table import Extension, every_builtin
from csram.model.command import Decoder, FaultError
from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.sim.tohost import may_lack_tohost
from csram.sim.warnings import NO_TOHOST, place, rounded_vector

# How far below the stack pointer a store that pushes a frame can be.
_PUSH_REACH_BYTES = 2048
_ENDLESS = ("max_cycles", "interrupted", "sleep")
_TRAPS = {
    2: "illegal instruction",
    3: "ebreak with no trap handler",
    11: "ecall with no trap handler",
}
# By opcode, each with its values of funct3.
_COREV_FAMILIES: dict[int, dict[str, Container[int]]] = {
    0x0B: {"event load": [3], "branches on an immediate": [6, 7]},
    0x2B: {"other scalar arithmetic": [3], "separate settings of a hardware loop": [4]},
    0x5B: {"bit fields": [0, 1], "shifting sums": [2, 3], "16-bit multiplies": range(4, 8)},
    0x7B: {"other packed SIMD": range(8)},
}


def _unmodelled(detail: str, word: int) -> str:
    """The simulator words what is wrong with a hardware loop. An instruction goes by its family."""
    families = _COREV_FAMILIES.get(word & 0x7F, {}) if "CORE-V" in detail else {}
    funct3 = word >> 12 & 7
    return next((f"CORE-V's {name}" for name, of in families.items() if funct3 in of), detail)


def _reason(config: HardwareConfig, fault: Fault, word: Word, settings: bytes) -> str:
    """The hardware gives only a code. The model refuses the same commands, and says why."""
    decoder = Decoder(config)
    *words, decoder.repetition = memoryview(settings).cast("I")
    decoder.parameters = Parameters.from_words(words)
    try:
        decoder.accept(word)
    except FaultError as error:
        if error.fault == fault:
            return error.reason
    return ""


def _absent(config: HardwareConfig, fault: Fault, word: Word) -> tuple[str, Extension] | None:
    """The part of a built-in extension that the word asks for, if the hardware lacks it."""
    instruction = every_builtin().by_opcode.get(word.opcode)
    if instruction is None:
        return None
    extension = instruction.extension
    if fault == Fault.OPCODE:
        return instruction.name, extension
    if fault == Fault.ACCESS and extension.file.status and not config.has(extension.name):
        return (
            ("reading its status", extension) if word.address == status_address(extension) else None
        )
    if (
        fault == Fault.RANGE
        and instruction.name == "param"
        and word.dest not in config.isa.parameters
    ):
        for owner in every_builtin().extensions:
            for parameter in owner.file.parameter:
                if parameter.number == word.dest:
                    return f"the parameter {parameter.name.upper()}", owner
    return None


def _csram_fault(config: HardwareConfig, fault: Fault, word: Word, settings: bytes) -> str:
    text = disassemble(config.isa, word)
    if absent := _absent(config, fault, word):
        return (
            f"{absent[0]} needs the extension {absent[1].name},"
            f" which the hardware {config.name} lacks"
        )
    if reason := _reason(config, fault, word, settings):
        return f"{text}: {reason}"
    return {
        Fault.ACCESS: f"the instruction window, at {word.address:#x}, takes only aligned `sw`"
        + ", and `lw` of a status" * any(e.file.status for e in config.isa.extensions),
        Fault.OPCODE: f"unknown {text}",
        Fault.MODE: f"there is no {text}",
        Fault.UNUSED_FIELD: f"a field that {text} does not use is not zero",
        Fault.RANGE: f"an operand of {text} is out of range ({config.lines} lines)",
        Fault.REPEAT: f"{text} cannot be repeated in the way asked",
        Fault.OVERLAP: f"the source and destination of {text} overlap",
    }[fault]


def _unknown_request(lower: int, upper: int) -> str:
    if upper:
        problem = f"the host has no command {upper >> 16 & 0xFF} of device {upper >> 24}"
    else:
        problem = "it is neither an exit code, which is odd, nor the address of a system call"
    return f"unknown request {upper << 32 | lower:#x} in tohost: {problem}"


def _unwritten(fault: dict[str, Any]) -> str:
    """A bare name is that of a file in the run's own temporary folder."""
    path, scratch = Path(os.fsdecode(bytes.fromhex(fault["unwritten"]))), tempfile.gettempdir()
    if path.parent.name.startswith(".csram-"):  # a draft, beside the file that the user named
        path = path.parents[1] / path.name
    is_ours = not path.is_absolute() or path.parent.match(f"{scratch}/csram-*")
    where = f" in the temporary folder {scratch} ($TMPDIR)" if is_ours else ""
    return f"cannot write {path.name if is_ours else path}{where}: {os.strerror(fault['errno'])}"


def _early_access(job: Job, fault: dict[str, Any]) -> str:
    command, address = job.config.isa.by_opcode[fault["code"]], fault["address"]
    variable = Variables(job.program).holding(address)
    named = f" ({variable.name}+{address - variable.address})" if variable else ""
    return (
        f"the {command.name} at {place(job.program, fault['value'])} may still be"
        f" {'writing' if command.entry.format == 'S' else 'reading'} {address:#010x}{named}:"
        f" call {'csram_dma_wait()' if command.extension.name == 'dma' else '_cm_sync()'}"
        f" before this {fault['kind'].removeprefix('early_')}"
    )


def _cause(job: Job, fault: dict[str, Any], memory: Memory) -> str:
    kind, address, value = fault["kind"], fault["address"], fault["value"]
    detail = bytes.fromhex(fault["detail"]).decode(errors="backslashreplace")
    if kind in ("load", "store"):
        stack = memory.stack(job.program)
        if stack is not None and 0 < fault["sp"] - _PUSH_REACH_BYTES <= address < RAM_BASE:
            return f"stack overflow: the stack has {len(stack) // 1024} KiB, a quarter of RAM"
        return f"{kind} at unmapped address {address:#010x}"
    if kind == "csram":
        return "C-SRAM fault: " + _csram_fault(
            job.config, Fault(fault["code"]), Word(address, value), bytes.fromhex(fault["detail"])
        )
    if kind in ("early_load", "early_store"):
        return _early_access(job, fault)
    if kind in ("bounds", "debugger"):
        return detail
    if kind == "unmodelled":
        return (
            f"the fast simulator does not model {_unmodelled(detail, value)},"
            f" as in the instruction {value:#010x}:"
            " use --sim verilator"
        )
    if kind == "bad_field":
        number = (address << 32 | value) - (address >> 31 << 64)
        return f"{detail}, so it cannot be {number:,}"
    if kind == "bad_pointer":
        inside = 0 <= value - CSRAM_BASE < job.config.size_bytes
        problem = "misaligned" if inside else "outside the C-SRAM"
        return f"operand {value:#010x} of a C-SRAM instruction is {problem}"
    return {
        "jump": f"jump to {address:#010x}, outside RAM",
        "trap": _TRAPS.get(fault["code"], f"trap {fault['code']} with no handler"),
        "sleep": "the core sleeps in wfi, and no interrupt will come",
        "max_cycles": f"still running after {job.max_cycles:,} cycles; see --max-cycles",
        "interrupted": "interrupted",
        "tohost": _unknown_request(value, address),
        "tohost_call": f"unknown system call {value} in tohost: there are write (64) and exit (93)",
        "tohost_file": f"a write through tohost to file {value}: only 1 and 2, the console, exist",
        "tohost_text": f"tohost's text, {value:,} bytes at {address:#010x}, is outside memory",
        "no_random": f"the program read more than the {len(job.random_bytes)} random bytes given",
        "region_end": "a region was ended with none open",
        "region_depth": f"more than {value} regions are open at once",
        "bad_name": f"the name of a region or phase, at {value:#010x}, is not a string in memory",
    }[kind]


def describe_fault(job: Job, fault: dict[str, Any], memory: Memory) -> str:
    """The cause and its place, then whatever else may explain it."""
    kind, parts = fault["kind"], []
    if kind != "unwritten":
        parts.append(f"{_cause(job, fault, memory)} ({place(job.program, fault['pc'])})")
    if "unwritten" in fault:
        parts.append(_unwritten(fault))
    if fault["rounded_vector"]:
        parts.append(f"earlier, a trap found {rounded_vector(job, fault['rounded_vector'])}")
    elif kind in _ENDLESS and may_lack_tohost(job.program):
        parts.append(NO_TOHOST)
    return "; ".join(parts)
