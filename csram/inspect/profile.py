"""Where a run's cycles went: the report of sim/inspect/profiler.h, with names."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from csram.build.program import Program
from csram.sim.job import Job
from csram.sim.result import RunResult, read_counts
from csram.support.record import Record, unsaved

_TRANSFERS = (
    "fetches",
    "ram_loads",
    "ram_stores",
    "csram_loads",
    "csram_stores",
    "csram_instructions",
    "peripherals",
)


@dataclass
class Function:
    calls: int = 0
    cycles: int = 0  # in the function itself, as are the instructions
    cycles_with_callees: int = 0
    instructions: int = 0
    csram_instructions: int = 0


class Profile(Record):
    cycles: int
    functions: dict[str, Function]  # the costliest first
    core_stalls: dict[str, int]  # the cycles in which nothing retired, by cause
    csram_activity: dict[str, int]
    opcodes: dict[str, int]
    bus: dict[str, int]
    bank_reads: list[int]
    bank_writes: list[int]
    stacks: dict[tuple[str, ...], int] = unsaved(dict)  # cycles, outermost caller first

    def folded_stacks(self) -> str:
        """The format that speedscope, flamegraph.pl and inferno read."""
        return "".join(f"{';'.join(stack)} {cycles}\n" for stack, cycles in self.stacks.items())


def _stretches(program: Program) -> dict[int, str]:
    """The address at which each stretch of one function starts, in order."""
    edges = {edge for f in program.functions for edge in (f.address, f.address + f.size)}
    stretches, last = {}, None
    for address in sorted({0, *edges}):
        if (name := program.function_at(address) or "(unknown)") != last:
            stretches[address] = last = name
    return stretches


def function_table(program: Program) -> bytes:
    return b"".join(address.to_bytes(4, "little") for address in _stretches(program))


def read_profile(job: Job, result: RunResult) -> Profile:
    report, names = result.observed["profile"], list(_stretches(job.program).values())
    functions: dict[str, Function] = defaultdict(Function)
    core_stalls = Counter(dict.fromkeys(report["stalls"], 0))
    stacks: Counter[tuple[str, ...]] = Counter()
    paths: list[tuple[str, ...]] = [()]
    for parent, index, counts in report["nodes"][1:]:
        calls, cycles, instructions, csram_instructions, *stalls = counts
        paths.append((*paths[parent], names[index]))
        if cycles or instructions:
            function = functions[names[index]]
            function.calls += calls
            function.cycles += cycles
            function.instructions += instructions
            function.csram_instructions += csram_instructions
            for name in dict.fromkeys(paths[-1]):
                functions[name].cycles_with_callees += cycles
            stacks[paths[-1]] += cycles
            core_stalls.update(dict(zip(report["stalls"], stalls, strict=True)))

    by_opcode = job.config.isa.by_opcode
    opcodes = Counter(
        {by_opcode[n].name: count for n, count in enumerate(report["opcodes"]) if count}
    )
    return Profile(
        cycles=report["counters"][0],
        functions=dict(sorted(functions.items(), key=lambda item: -item[1].cycles)),
        core_stalls=dict(core_stalls),
        csram_activity=read_counts(job, report["counters"]).activity,
        opcodes=dict(opcodes.most_common()),
        bus=dict(zip(_TRANSFERS, report["bus"], strict=True)),
        bank_reads=report["bank_reads"],
        bank_writes=report["bank_writes"],
        stacks=dict(stacks),
    )
