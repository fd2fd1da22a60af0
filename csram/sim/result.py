"""What a simulator counted in one run, and the memory that it left."""

from dataclasses import dataclass
from typing import Any

from csram.sim.backends import find_backend
from csram.sim.job import Job
from csram.sim.memory import STACK_PAINT, Memory
from csram.support.names import name_text

# The bits of the C-SRAM's activity_o, from bit 0; one for each engine follows.
ACTIVITY = (
    "accepted",
    "alu_busy",
    "stall_bank",
    "stall_hazard",
    "stall_latency",
    "stall_queue",
    "bus_stall",
)
BUSY_SUFFIX = "_busy"  # ends the name of a unit's count, as against a stall's


@dataclass(frozen=True)
class Counts:
    cycles: int | None  # None where the simulator is not cycle-accurate
    instructions: int
    csram_instructions: int
    activity: dict[str, int]  # cycles of each kind


@dataclass(frozen=True)
class Region(Counts):
    calls: int
    phases: dict[str, Counts]
    ended_busy: bool  # the C-SRAM had work in hand at one of its markers


@dataclass(frozen=True)
class RunResult(Counts):
    exit_code: int
    console: str
    regions: dict[str, Region]
    dumps: dict[str, bytes]
    stack_bytes: int | None  # the deepest that the stack reached
    memory: Memory
    tools: dict[str, str]
    observed: dict[str, Any]  # by observer


def activity_names(job: Job) -> list[str]:
    return [*ACTIVITY, *(engine.name + BUSY_SUFFIX for engine in job.config.isa.of_kind("engine"))]


def _text(hexadecimal: str) -> str:
    return name_text(bytes.fromhex(hexadecimal))


def read_counts(job: Job, counters: list[int]) -> Counts:
    cycles, instructions, *events = counters
    activity = dict(zip(activity_names(job), events, strict=False))
    accepted = activity.pop("accepted")
    if not find_backend(job.sim).counts_cycles:
        return Counts(None, instructions, accepted, {})
    return Counts(cycles, instructions, accepted, activity)


def read_result(
    job: Job, report: dict[str, Any], memory: Memory, tools: dict[str, str]
) -> RunResult:
    regions = {
        _text(region["name"]): Region(
            **vars(read_counts(job, region["counters"])),
            calls=region["calls"],
            phases={_text(p["name"]): read_counts(job, p["counters"]) for p in region["phases"]},
            ended_busy=region["ended_busy"],
        )
        for region in report["regions"]
    }
    stack = memory.stack(job.program) if job.power_on_seed is None else None
    return RunResult(
        **vars(read_counts(job, report["counters"])),
        exit_code=report["exit_code"],
        console=report["console"].decode(errors="replace"),
        regions=regions,
        dumps={name: bytes(memory.of_symbol(job.program, name)) for name in job.dumps},
        stack_bytes=None if stack is None else len(bytes(stack).lstrip(STACK_PAINT)),
        memory=memory,
        tools=tools,
        observed=report["observed"],
    )
