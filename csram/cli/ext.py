"""`csram ext`: writes a new extension, and checks and prices one."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from csram.cli import ext_tables
from csram.cli.energy import load_pricing
from csram.cli.options import extension_option, json_option, size_options, technology_options
from csram.cli.output import console, print_json
from csram.cli.progress import Task, run_tasks
from csram.config import load_config
from csram.ext.report import Measurement, Price, Report
from csram.ext.scaffold import write_extension
from csram.ext.trial import Trial, check_same_job, measure
from csram.simulate import Job

if TYPE_CHECKING:
    from csram.synth.energy import Pricing

_STEPS = ("lint", "test", "benchmark", "synth")


@click.group()
def ext() -> None:
    """Write an extension, and see what it gains and costs."""


@ext.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Write a small working extension, named after its folder."""
    for path in write_extension(folder):
        click.echo(f"wrote {path}")
    click.echo(f"Edit them, then run: csram ext check {shlex.quote(str(folder))}")


@ext.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--stop-after",
    type=click.Choice(_STEPS, case_sensitive=False),
    default=_STEPS[-1],
    help="Leave out the later steps.",
)
@click.option(
    "--hw", default="mac16", show_default=True, metavar="NAME|FILE", help="What it is added to."
)
@size_options
@extension_option
@click.option(
    "--instructions",
    type=click.IntRange(1),
    default=20_000,
    show_default=True,
    help="The length of the random test.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Draw another random test.")
@click.option(
    "--max-cycles",
    type=click.IntRange(1, 1 << 62),
    default=50_000_000,
    show_default=True,
    help="Stop a benchmark that runs longer.",
)
@technology_options
@json_option
def check(
    *,
    folder: str,
    stop_after: str,
    hw: str,
    line_bits: int | None,
    banks: int | None,
    ext: tuple[str, ...],
    instructions: int,
    seed: int,
    max_cycles: int,
    tech: str | None,
    download: bool,
    clock_ns: float | None,
    as_json: bool,
) -> None:
    """Lint an extension, test it against its model, run its benchmark, and synthesize it.

    The benchmark and the synthesis compare the hardware without the extension and with it.
    """
    steps = _STEPS[: _STEPS.index(stop_after) + 1]
    out = console(stderr=as_json)
    # Whatever can be refused quickly is refused before the first long build.
    trial = Trial.of(folder, load_config(hw, line_bits, banks, ext))
    jobs = trial.benchmark_jobs(max_cycles) if "benchmark" in steps else []
    pricing = load_pricing(tech, download, clock_ns) if "synth" in steps else None

    report = Report(trial.extension.name, trial.after)
    trial.lint()
    out.print(ext_tables.lint_line(report))
    if "test" in steps:
        (test,) = run_tasks([Task("test", lambda _: trial.test(instructions, seed))])
        out.print(ext_tables.streams_line(test))
        report = replace(report, test=test)
    if jobs:
        runs, price = _compare(trial, jobs, pricing)
        out.print(ext_tables.tables(runs, price))
        report = replace(report, benchmark=runs, price=price)
    if as_json:
        print_json(report.to_json())


def _compare(
    trial: Trial, jobs: Sequence[Job], pricing: "Pricing | None"
) -> tuple[tuple[Measurement, Measurement], Price | None]:
    before, after = run_tasks(
        [Task(job.config.name, partial(measure, job, pricing)) for job in jobs]
    )
    check_same_job(before, after)
    return (before, after), trial.price(pricing.flow) if pricing else None
