"""What `make` prints: every implementation of FrodoKEM, and what the thesis's hardware costs."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.table import Table

from csram import api
from csram.cli.output import compact_table, console, figure
from csram.cli.progress import watching
from csram.records.point import Point
from csram.support.tasks import Task, run_tasks
from csram.synth.published import THESIS, THESIS_DESIGNS, THESIS_WITHOUT_ARRAY

# The RTL runs this one in a second, and it keeps both the core and the C-SRAM busy.
IN_MEMORY, CONFIRMED = "nmc-full", ("keygen", "decaps")
WIDEST = "wide"
# The thesis's reference; the best code for RV32IMC; for CORE-V; and for CORE-V with the engines.
BASELINES = ("ref", "opt", "simd", "simd-hash")
_COSTS = {
    "alu_um2": "ALU area, um2",
    "wrapper_um2": "wrapper area, with ALU, um2",
    "csram_um2": "whole C-SRAM area, um2",
    "total_mw": "total power, mW",
}
NEXT = {
    "csram compare --sim fast --impl opt --impl nmc-opt": "cycles by phase",
    "csram run examples/dot_product.c --profile": "a program of your own",
    "csram synth --hw mac16 --against base": "area, power and timing",
    "csram ext new mine && csram ext check mine": "an instruction of your own",
    "csram sweep examples/fir.c --line-bits 128,256": "many design points",
}


def confirm(fast: Point, rtl: Point) -> None:
    for operation, measured in rtl.ops.items():
        if wrong := [key for key, value in measured if getattr(fast.ops[operation], key) != value]:
            raise api.RunError(
                f"the fast simulator and the RTL differ in the {' and '.join(wrong)}"
                f" of {rtl.impl}'s {operation}"
            )


def measure(watcher: api.Watcher) -> tuple[list[Point], api.Synthesis]:
    before, after = THESIS_DESIGNS
    steps: dict[str, Any] = {
        "synthesis": partial(api.synth, hw=after, against=before, remaps=0),
        "every implementation": partial(api.compare, sim="fast"),
        "the RTL": partial(api.kem, impl=IN_MEMORY, op=CONFIRMED, sim="verilator"),
        WIDEST: partial(api.kem, impl=IN_MEMORY, hw=WIDEST, sim="fast"),
    }

    def perform(name: str, _on_progress: object) -> Any:
        done = steps[name](watcher=watcher)
        watcher.say(f"Finished: {name}.")
        return done

    # Two at a time, since each step has stretches that use one core.
    tasks = [Task(name, partial(perform, name)) for name in steps]
    synthesis, comparison, rtl, widest = run_tasks(tasks, jobs=2)
    points = [run.point() for run in comparison.runs]
    confirm(next(point for point in points if point.impl == IN_MEMORY), rtl.point())
    return [*points, widest.point()], synthesis


def _cycles(point: Point, phase: str | None = None) -> int:
    counts = (op.phases[phase] if phase else op for op in point.ops.values())
    return sum(each.cycles or 0 for each in counts)


def _label(point: Point) -> str:
    return f"{point.impl} on {point.config.name}"


def _cycles_table(points: Sequence[Point]) -> Table:
    table = compact_table(f"{points[0].variant}, in cycles", "", *points[0].ops)
    for point in points:
        table.add_row(_label(point), *(figure(op.cycles) for op in point.ops.values()))
    return table


def _gains_table(points: Sequence[Point]) -> Table:
    by_name = {point.impl: point for point in points}
    title = "Gains of near-memory code over CPU code, in cycles of all three operations"
    headings = (f"vs {name}" for name in BASELINES)
    table = compact_table(title, "", *headings, "products\nvs ref")
    for point in points:
        if point.impl.startswith("nmc"):
            gains = [_cycles(by_name[name]) / _cycles(point) for name in BASELINES]
            gains.append(_cycles(by_name["ref"], "matmul") / _cycles(point, "matmul"))
            table.add_row(_label(point), *(f"{gain:,.2f}x" for gain in gains))
    return table


def _costs_table(synthesis: api.Synthesis) -> Table:
    title = f"What the multiply-accumulate costs, in {synthesis.tech}"
    table = compact_table(title, "", *synthesis.designs, "change", "thesis")
    changes = synthesis.changes or {}
    for key, label in _COSTS.items():
        if key not in changes:
            continue  # a technology with no SRAM macro has no whole C-SRAM
        part, unit = key.split("_")
        designs = synthesis.designs.values()
        values = [((d.power_mw or {}) if unit == "mw" else d.area_um2)[part] for d in designs]
        comparable = key in (THESIS if "csram_um2" in changes else THESIS_WITHOUT_ARRAY)
        table.add_row(
            label,
            *(f"{value:,.{3 if unit == 'mw' else 0}f}" for value in values),
            f"{changes[key].percent:+.2f}%",
            f"{THESIS[key][1].percent:+.2f}%" if comparable else "-",
        )
    return table


def summary(points: Sequence[Point], synthesis: api.Synthesis) -> Group:
    workload = (synthesis.workloads or {})[synthesis.workload or ""]
    array = "with" if "csram_um2" in (synthesis.changes or ()) else "without"
    width = max(map(len, NEXT))
    parts: list[RenderableType] = [
        _cycles_table(points),
        "Every output matches the numpy model. The fast simulator counted the cycles,",
        f"and the RTL gave the same counts for {IN_MEMORY}'s {' and '.join(CONFIRMED)}.\n",
        _gains_table(points),
        "ref is the thesis's reference. opt is the best code for RV32IMC, simd for the",
        "CORE-V core, and simd-hash for that core with the C-SRAM's hash engines.\n",
        _costs_table(synthesis),
        f"Power is at {synthesis.clock_ns:g} ns, {array} the array: {workload}.\n",
        "Next, after `. .venv/bin/activate`:",
        *(f"  {command:{width}}  # {gives}" for command, gives in NEXT.items()),
    ]
    return Group(*parts)


@click.command()
def main() -> None:
    """Measure the headline results, and print their summary."""
    try:
        with watching() as watcher:
            watcher.say("Building the simulators and synthesizing: minutes, the first time.")
            results = measure(watcher)
    except api.CsramError as error:
        click.echo(f"csram: {error}", err=True)
        sys.exit(error.exit_status)
    console().print(summary(*results))


if __name__ == "__main__":
    main()
