"""Turns a simulator's fault report into one message that names the cause."""

from collections.abc import Container
from typing import Any

from csram.config import HardwareConfig
from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.isa.encoding import Fault, Word, disassemble
from csram.isa.table import every_builtin
from csram.sim.job import Job
from csram.sim.memory import Memory

# How far below the stack pointer a store that pushes a frame can be.
_PUSH_REACH_BYTES = 2048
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


def _csram_fault(config: HardwareConfig, fault: Fault, word: Word) -> str:
    text = disassemble(config.isa, word)
    builtin = every_builtin().by_opcode.get(word.opcode)
    if fault == Fault.OPCODE and builtin:
        return (
            f"{builtin.name} needs the extension {builtin.extension.name},"
            f" which the hardware {config.name} lacks"
        )
    return {
        Fault.ACCESS: f"the instruction window, at {word.address:#x}, takes only aligned `sw`",
        Fault.OPCODE: f"unknown {text}",
        Fault.MODE: f"there is no {text}",
        Fault.UNUSED_FIELD: f"a field that {text} does not use is not zero",
        Fault.RANGE: f"an operand of {text} is out of range ({config.lines} lines)",
        Fault.REPEAT: f"{text} cannot be repeated in the way asked",
        Fault.OVERLAP: f"the source and destination of {text} overlap",
    }[fault]


def _cause(job: Job, fault: dict[str, Any], memory: Memory) -> str:
    kind, address, value = fault["kind"], fault["address"], fault["value"]
    detail = bytes.fromhex(fault["detail"]).decode()
    if kind in ("load", "store"):
        stack = memory.stack(job.program)
        if stack is not None and 0 < fault["sp"] - _PUSH_REACH_BYTES <= address < RAM_BASE:
            return f"stack overflow: the stack has {len(stack) // 1024} KiB, a quarter of RAM"
        return f"{kind} at unmapped address {address:#010x}"
    if kind == "csram":
        return "C-SRAM fault: " + _csram_fault(
            job.config, Fault(fault["code"]), Word(address, value)
        )
    if kind in ("bounds", "debugger"):
        return detail
    if kind == "unmodelled":
        return (
            f"the fast simulator does not model {_unmodelled(detail, value)},"
            f" as in the instruction {value:#010x}:"
            " use --sim verilator"
        )
    if kind == "bad_pointer":
        inside = 0 <= value - CSRAM_BASE < job.config.size_bytes
        problem = "misaligned" if inside else "outside the C-SRAM"
        return f"operand {value:#010x} of a C-SRAM instruction is {problem}"
    return {
        "jump": f"jump to {address:#010x}, outside RAM",
        "trap": _TRAPS.get(fault["code"], f"trap {fault['code']} with no handler"),
        "sleep": "the core sleeps in wfi, and no interrupt will come",
        "max_cycles": f"still running after {job.max_cycles:,} cycles; see --max-cycles",
        "no_random": f"the program read more than the {len(job.random_bytes)} random bytes given",
        "region_end": "a region was ended with none open",
        "region_depth": f"more than {value} regions are open at once",
        "bad_name": f"the name of a region or phase, at {value:#010x}, is not a string in memory",
    }[kind]


def describe_fault(job: Job, fault: dict[str, Any], memory: Memory) -> str:
    function = job.program.function_at(fault["pc"])
    where = f"pc {fault['pc']:#010x}" + (f" in {function}" if function else "")
    return f"{_cause(job, fault, memory)} ({where})"
