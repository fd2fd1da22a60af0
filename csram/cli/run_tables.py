"""One program's result, as tables."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from csram.cli.output import figure, figure_table, simulator_title
from csram.records.counts import Usage
from csram.records.point import traits
from csram.records.program import ProgramRun


def _rows(result: ProgramRun) -> Iterator[tuple[str, int | None, Usage]]:
    yield "whole run", None, result
    for name, region in result.regions.items():
        yield name, region.calls, region
        if list(region.phases) != ["other"]:
            yield from ((f"  {phase}", None, counts) for phase, counts in region.phases.items())


def _activity(result: ProgramRun) -> Iterator[RenderableType]:
    """Only the kinds and the regions in which something happened."""
    kinds = [kind for kind, cycles in result.activity.items() if cycles]
    if kinds:
        columns = (kind.replace("_", "\n") for kind in kinds)
        table = figure_table("C-SRAM cycles", *columns)
        for name, counts in (("whole run", result), *result.regions.items()):
            if any(counts.activity.values()):
                table.add_row(name, *(figure(counts.activity[kind]) for kind in kinds))
        yield table


def run_tables(result: ProgramRun) -> Group:
    counts = figure_table("region", "calls", "cycles", "instructions", "of which C-SRAM")
    for name, calls, row in _rows(result):
        figures = map(figure, (row.cycles, row.instructions, row.csram_instructions))
        counts.add_row(name, figure(calls) if calls else "", *figures)
    config = result.config
    stack = "" if result.stack_bytes is None else f" stack {result.stack_bytes:,},"
    summary = (
        f"Exit code {result.exit_code} on {config.name} ({config.line_bits}-bit lines,"
        f" {traits(result.point())['banks']}), by {simulator_title(result.sim)}.\n"
        f"Bytes used: code {result.code_bytes:,},{stack} C-SRAM {result.csram_bytes:,}."
    )
    return Group(counts, *_activity(result), Text(summary))
