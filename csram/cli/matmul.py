"""`csram matmul`: computes B = AS + E mod 2^16, of any shape."""

from functools import partial
from pathlib import Path

import click
import numpy as np
from rich.console import Group
from rich.text import Text

from csram.cli.options import OutputFile, json_option, simulation_options
from csram.cli.output import console, figure, figure_table, print_json
from csram.cli.progress import Task, run_tasks
from csram.config import load_config
from csram.errors import InputError
from csram.matmul.kernels import DEFAULT_KERNEL, KERNELS
from csram.matmul.problem import MOST_ENTRIES, Problem, parse_shape, random_problem, read_problem
from csram.matmul.runs import ProductRun, run_product

_FILE = click.Path(dir_okay=False, path_type=Path)
_EPILOG = (
    f"A, S and B may have {MOST_ENTRIES:,} entries together.\n\n"
    "\b\nImplementations, with their default hardware:\n"
    + "\n".join(f"  {each.name:9}{each.default_hw:7}{each.summary}" for each in KERNELS.values())
)


@click.command(epilog=_EPILOG)
@click.option("--shape", metavar="M,N,L", help="Random matrices: A is M x N, and S is N x L.")
@click.option("--seed", type=click.IntRange(0), help="The seed for --shape; 0 by default.")
@click.option("--a", type=_FILE, metavar="A.npy", help="A, of any integer type and order.")
@click.option("--s", type=_FILE, metavar="S.npy", help="S, likewise.")
@click.option("--e", type=_FILE, metavar="E.npy", help="E, likewise; zero by default.")
@click.option(
    "--impl",
    type=click.Choice(KERNELS, case_sensitive=False),
    default=DEFAULT_KERNEL,
    show_default=True,
    help="Implementation; see below.",
)
@click.option("--out", type=OutputFile(), metavar="B.npy", help="Write B, as uint16.")
@simulation_options
@json_option
def matmul(
    *,
    shape: str | None,
    seed: int | None,
    a: Path | None,
    s: Path | None,
    e: Path | None,
    impl: str,
    out: Path | None,
    hw: str | None,
    line_bits: int | None,
    banks: int | None,
    ext: tuple[str, ...],
    sim: str,
    as_json: bool,
) -> None:
    """Compute B = AS + E mod 2^16, check it against numpy, and count its cycles."""
    kernel = KERNELS[impl]
    config = load_config(hw or kernel.default_hw, line_bits, banks, ext)
    kernel.check_hardware(config)
    problem = _problem(shape, seed, a, s, e)

    expected_cycles = round(problem.shape.products * kernel.rough_cycles_per_product)
    work = partial(run_product, kernel, config, problem, sim)
    (run,) = run_tasks([Task(kernel.name, work, expected_cycles)])

    if out:
        with out.open("wb") as file:  # given a name, numpy would add a suffix to it
            np.save(file, run.b)
    if as_json:
        print_json(run.to_json())
    else:
        console().print(_report(run))


def _problem(
    shape: str | None, seed: int | None, a: Path | None, s: Path | None, e: Path | None
) -> Problem:
    if shape is not None:
        if a or s or e:
            raise InputError("--shape makes its own matrices: leave out --a, --s and --e")
        return random_problem(parse_shape(shape), seed or 0)
    if not a or not s:
        raise InputError("give --shape M,N,L, or both --a and --s")
    if seed is not None:
        raise InputError("--seed needs --shape")
    return read_problem(a, s, e)


def _report(run: ProductRun) -> Group:
    config, region = run.config, run.region
    heading = (
        f"B = AS + E mod 2^16, M x N x L = {run.shape}, by {run.kernel.name} on {config.name}.\n"
        f"{config.line_bits}-bit lines, {config.ram_bytes / 2**20:g} MiB of RAM. "
        f"Simulated by {run.sim.capitalize()}; B matches numpy's."
    )
    table = figure_table("", "whole call")
    table.add_row("multiply-accumulates", figure(run.shape.products))
    if region.cycles is not None:
        table.add_row("cycles", figure(region.cycles))
        table.add_row("cycles for each", f"{region.cycles / run.shape.products:,.3f}")
    table.add_row("instructions", figure(region.instructions))
    table.add_row("of which C-SRAM", figure(region.csram_instructions))
    if run.lane_use is not None:
        table.add_row("lane use", f"{run.lane_use:.1%}")
    return Group(Text(heading), table)
