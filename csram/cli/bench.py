"""`csram bench`: the RTL simulator's speed on this host."""

from functools import partial

import click

from csram.bench import MODELS, RATIOS, WORKLOAD, build, measure, workload
from csram.cli.options import json_option
from csram.cli.output import console, figure_table, print_json
from csram.cli.progress import Task, run_tasks
from csram.sim import verilator
from csram.sim.job import Job
from csram.sim.process import OnProgress, Simulator


def _build(model: str, job: Job, _on_progress: OnProgress) -> Simulator:
    return build(model, job)


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=9, show_default=True, metavar="N")
@json_option
def bench(rounds: int, as_json: bool) -> None:
    """Measure simulated cycles per host CPU-second, beside the core with RAM alone."""
    job = workload()
    simulators = run_tasks([Task(model, partial(_build, model, job)) for model in MODELS])
    speeds = measure(job, dict(zip(MODELS, simulators, strict=True)), rounds)
    ratios = {f"{model} / {against}": speeds.ratio(model, against) for model, against in RATIOS}
    if as_json:
        print_json(
            {
                "schema": 1,
                "workload": WORKLOAD,
                "cycles": speeds.cycles,
                "cycles_per_second": {model: speeds.of(model) for model in MODELS},
                "ratios": ratios,
                "rounds": speeds.rounds,
                "tools": verilator.tool_versions(),
            }
        )
        return
    table = figure_table("million cycles a second", "median", "slowest", "fastest")
    for model, each in speeds.rounds.items():
        table.add_row(model, *(f"{x / 1e6:.2f}" for x in (speeds.of(model), min(each), max(each))))
    compared = figure_table("ratio", "median")
    for name, ratio in ratios.items():
        compared.add_row(name, f"{ratio:.2f}")
    console().print(f"{WORKLOAD}: {speeds.cycles:,} cycles on every model.", table, compared)
