"""What `make` prints: every implementation of FrodoKEM, and what the thesis's hardware costs."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.table import Table

from csram import api
from csram.cli.output import compact_table, console, figure
from csram.cli.progress import watching
from csram.records.point import Point
from csram.studies.process import Process
from csram.support.signals import ending_tidily
from csram.support.tasks import Task, run_tasks
from csram.synth.cost import Cost, price
from csram.synth.published import THESIS, THESIS_DESIGNS, THESIS_WITHOUT_ARRAY
from csram.synth.survey import common_clock_ns
from csram.synth.workloads import WORKLOADS

# Each configuration costs a build, so implementations share one wherever that changes no cycle.
HARDWARE = {
    "mac16": ("ref", "opt", "nmc", "nmc-add", "nmc-opt"),
    "corev-hash": ("simd", "simd-hash"),
    "full": ("nmc-full",),
    "hash": ("opt-hash",),
}
# The RTL runs this one in a second, and it keeps both the core and the C-SRAM busy.
IN_MEMORY, CONFIRMED = "nmc-full", ("keygen", "decaps")
# The thesis's reference; the best code for RV32IMC; for CORE-V; and for CORE-V with the engines.
BASELINES = ("ref", "opt", "simd", "simd-hash")
_WORKLOAD = "add"  # the busiest that both designs can run
NEXT = {
    "csram compare --sim fast --impl opt --impl nmc-opt": "cycles by phase",
    "csram kem --sim fast --impl nmc-full --hw tile": "with more multipliers",
    "csram run examples/dot_product.c --profile": "your own program",
    "csram synth --hw mac16 --against base": "area, power and timing",
    "csram ext new mine && csram ext check mine": "your own instruction",
    "csram sweep examples/dot_product.c --banks 2,4": "many design points",
}


def confirm(fast: Point, rtl: Point) -> None:
    for operation, measured in rtl.ops.items():
        if wrong := [key for key, value in measured if getattr(fast.ops[operation], key) != value]:
            raise api.RunError(
                f"the fast simulator and the RTL differ in the {' and '.join(wrong)}"
                f" of {rtl.impl}'s {operation}"
            )


def measure(watcher: api.Watcher) -> tuple[list[Point], list[Cost], str]:
    """The runs; and the C-SRAM's cost before and after, with the technology's name."""
    flow = Process.find(None, download=False, clock_ns=None).flow()
    # `csram synth` also prices the core and times the whole SoC, which the summary does not show.
    syntheses = {
        f"synthesis of {hw}": partial(price, api.config(hw), flow) for hw in THESIS_DESIGNS
    }
    comparisons = {
        f"runs on {hw}": partial(api.compare, impl=names, hw=hw, sim="fast", watcher=watcher)
        for hw, names in HARDWARE.items()
    }
    rtl = partial(api.kem, impl=IN_MEMORY, op=CONFIRMED, sim="verilator", watcher=watcher)
    steps: dict[str, Callable[[], Any]] = {**syntheses, "runs on the RTL": rtl, **comparisons}

    def perform(name: str, _on_progress: object) -> Any:
        watcher.say(f"Starting the {name}")
        return steps[name]()

    # More at once than two cores take, since each step has stretches that use one core.
    tasks = [Task(name, partial(perform, name)) for name in steps]
    done = dict(zip(steps, run_tasks(tasks, jobs=3), strict=True))
    points = {run.impl: run.point() for name in comparisons for run in done[name].runs}
    confirm(points[IN_MEMORY], done["runs on the RTL"].point())
    slowest_first = sorted(points.values(), key=_cycles, reverse=True)
    return slowest_first, [done[name] for name in syntheses], flow.technology.name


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
    table = compact_table(title, "", *headings, "products\nvs simd")
    for point in points:
        if point.impl.startswith("nmc"):
            gains = [_cycles(by_name[name]) / _cycles(point) for name in BASELINES]
            gains.append(_cycles(by_name["simd"], "matmul") / _cycles(point, "matmul"))
            table.add_row(_label(point), *(f"{gain:,.2f}x" for gain in gains))
    return table


def _costs_table(costs: Sequence[Cost], clock_ns: float, tech: str) -> Table:
    power = [cost.workloads[_WORKLOAD].csram.at(clock_ns).total_mw for cost in costs]
    rows: list[tuple[str, str, int, Sequence[float | None]]] = [
        ("alu_um2", "ALU area, um2", 0, [cost.alu_um2 for cost in costs]),
        ("wrapper_um2", "wrapper area, with ALU, um2", 0, [cost.wrapper_um2 for cost in costs]),
        ("csram_um2", "whole C-SRAM area, um2", 0, [cost.csram_um2 for cost in costs]),
        ("total_mw", "total power, mW", 3, power),
    ]
    title = f"What the multiply-accumulate costs, in {tech}"
    table = compact_table(title, "", *THESIS_DESIGNS, "change", "thesis")
    comparable = THESIS if costs[0].bank else THESIS_WITHOUT_ARRAY
    for key, label, digits, (before, after) in rows:
        if before and after:  # a technology with no SRAM macro has no whole C-SRAM
            table.add_row(
                label,
                *(f"{value:,.{digits}f}" for value in (before, after)),
                f"{after / before - 1:+.2%}",
                f"{THESIS[key][1].percent:+.2f}%" if key in comparable else "-",
            )
    return table


def summary(points: Sequence[Point], costs: Sequence[Cost], tech: str) -> Group:
    clock_ns = common_clock_ns(costs)
    array = "with" if costs[0].bank else "without"
    width = max(map(len, NEXT))
    parts: list[RenderableType] = [
        _cycles_table(points),
        "Every output matches the numpy model. The fast simulator counted the cycles,",
        f"and the RTL gave the same counts for {IN_MEMORY}'s {' and '.join(CONFIRMED)}.\n",
        _gains_table(points),
        "ref is the thesis's reference. opt is the best code for RV32IMC, simd for the",
        "CORE-V core, and simd-hash for that core with the C-SRAM's hash engines.\n",
        _costs_table(costs, clock_ns, tech),
        f"Power is {array} the array, for {WORKLOADS[_WORKLOAD]},",
        f"at the C-SRAM's own limit of {clock_ns:g} ns. The whole SoC's clock is slower.\n",
        "Next, after `. .venv/bin/activate`:",
        *(f"  {command:{width}}  # {gives}" for command, gives in NEXT.items()),
    ]
    return Group(*parts)


@click.command()
def main() -> None:
    """Measure the headline results, and print their summary."""
    try:
        with ending_tidily(), watching() as watcher:
            watcher.say("Building the simulators and synthesizing: minutes, the first time.")
            results = measure(watcher)
    except api.CsramError as error:
        click.echo(f"csram: {error}", err=True)
        sys.exit(error.exit_status)
    console().print(summary(*results))


if __name__ == "__main__":
    main()
