"""One program's result, as tables and as JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from csram.cli.output import figure, figure_table
from csram.sim.result import Counts, Region
from csram.simulate import Job, RunResult


def _counts_json(counts: Counts) -> dict[str, Any]:
    more = {"csram_instructions": counts.csram_instructions, "activity": counts.activity}
    return counts.to_json() | more


def _region_json(region: Region) -> dict[str, Any]:
    return _counts_json(region) | {
        "calls": region.calls,
        "ended_busy": region.ended_busy,
        "phases": {name: _counts_json(phase) for name, phase in region.phases.items()},
    }


def document(job: Job, result: RunResult) -> dict[str, Any]:
    return {
        "schema": 1,
        "hw": job.config.name,
        "sim": job.sim,
        "exit_code": result.exit_code,
        "console": result.console,
        **_counts_json(result),
        "regions": {name: _region_json(region) for name, region in result.regions.items()},
        "code_bytes": job.program.code_bytes,
        "stack_bytes": result.stack_bytes,
        "csram_bytes": job.program.csram_bytes,
        "config": job.config.to_json(),
        "tools": result.tools | job.program.tools,
    }


def _rows(result: RunResult) -> Iterator[tuple[str, int | None, Counts]]:
    yield "whole run", None, result
    for name, region in result.regions.items():
        yield name, region.calls, region
        if list(region.phases) != ["other"]:
            yield from ((f"  {phase}", None, counts) for phase, counts in region.phases.items())


def _activity(result: RunResult) -> Iterator[RenderableType]:
    """Only the kinds and the regions in which something happened."""
    kinds = [kind for kind, cycles in result.activity.items() if cycles]
    if kinds:
        columns = (kind.replace("_", "\n") for kind in kinds)
        table = figure_table("C-SRAM cycles", *columns)
        for name, counts in (("whole run", result), *result.regions.items()):
            if any(counts.activity.values()):
                table.add_row(name, *(figure(counts.activity[kind]) for kind in kinds))
        yield table


def tables(job: Job, result: RunResult) -> Group:
    counts = figure_table("region", "calls", "cycles", "instructions", "of which C-SRAM")
    for name, calls, row in _rows(result):
        figures = map(figure, (row.cycles, row.instructions, row.csram_instructions))
        counts.add_row(name, figure(calls) if calls else "", *figures)
    config, program = job.config, job.program
    stack = "" if result.stack_bytes is None else f" stack {result.stack_bytes:,},"
    summary = (
        f"Exit code {result.exit_code} on {config.name} ({config.line_bits}-bit lines,"
        f" {config.banks} banks), by {job.sim.capitalize()}.\n"
        f"Bytes used: code {program.code_bytes:,},{stack} C-SRAM {program.csram_bytes:,}."
    )
    return Group(counts, *_activity(result), Text(summary))
