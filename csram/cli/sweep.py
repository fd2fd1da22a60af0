"""`csram sweep`: measures a workload at every combination of the values given."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from csram import api
from csram.cli.options import Command, extension_option, json_option, sim_option, technology_options
from csram.cli.output import console, print_json, showing_if_unsaved, shown
from csram.cli.program_options import INPUT_FILE, macro_values, program_options
from csram.cli.progress import could_be_fast, watching
from csram.cli.workload_options import implementations_help, operation_option, variant_names
from csram.records.reading import SWEEP_FILE, SWEEP_TABLE
from csram.records.results import Results
from csram.report.points import totals_table
from csram.support.table import Table
from csram.workloads.registry import DEFAULT_VARIANT


def _axis(flag: str, metavar: str, text: str, **more: Any) -> Callable[[Command], Command]:
    return click.option(flag, metavar=metavar, multiple=True, help=text, **more)


def _numbers(_context: click.Context, _option: click.Option, given: Sequence[str]) -> list[int]:
    return [click.INT(word) for words in given for word in words.split(",")]


def _for_a_terminal(totals: Table) -> Table:
    """A program's table is wide, so settings that are the same in every row go under it."""
    settings = range(totals.columns.index("region") if "region" in totals.columns else 0)
    rows = totals.text_rows()
    same = [at for at in settings if len({row[at] for row in rows}) == 1]
    listed = ", ".join(f"{totals.columns[at]} {rows[0][at]}" for at in same)
    note = f"In every row: {listed}. {totals.note}".strip() if same else totals.note
    columns, *cells = (
        [c for at, c in enumerate(r) if at not in same] for r in (totals.columns, *rows)
    )
    return Table(columns, cells, totals.title, note)


def _show(done: api.Sweep) -> None:
    results = Results([done])
    for variant in results.variants:
        totals = _for_a_terminal(totals_table(results, variant))
        console().print(shown(totals), *filter(None, [totals.note]))


@click.command(epilog=implementations_help())
@click.argument("program", metavar="[PROGRAM]...", nargs=-1, type=INPUT_FILE)
@_axis(
    "--define", "NAME=V1,V2...", "Compile PROGRAM with each value in turn.", callback=macro_values
)
@program_options(max_cycles=None)
@_axis("--variant", "NAME", f"{variant_names()} Default: {DEFAULT_VARIANT}.")
@_axis("--impl", "NAME|FILE.c", "Default: nmc-full.")
@operation_option()
@_axis("--hw", "NAME|FILE", "Default: each implementation's own, or `full` for a PROGRAM.")
@_axis("--line-bits", "N[,N]...", "Default: the hardware's.", callback=_numbers)
@_axis("--banks", "N[,N]...", "Default: the hardware's.", callback=_numbers)
@extension_option
@_axis("--try-ext", "DIR|NAME", "Measure every point without this extension and with it.")
@sim_option
@click.option("--synth", is_flag=True, help="Also synthesize, for area and delay.")
@click.option("--energy", is_flag=True, help="As --synth, and estimate each run's energy.")
@technology_options
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="sweep",
    show_default=True,
    metavar="DIR",
    help=f"Where to write {SWEEP_TABLE} and {SWEEP_FILE}.",
)
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@json_option
def sweep(*, out: Path, as_json: bool, **flags: Any) -> None:
    """Run your own PROGRAM, or a built-in workload, at every combination of the values given.

    A point that fails is recorded, and the rest go on. Finished points are kept in the cache: run
    the same command again to resume.
    """
    show = print_json if as_json else _show
    with showing_if_unsaved(show), watching(suggest_fast=could_be_fast(flags)) as watcher:
        done = api.sweep(out=out, watcher=watcher, **flags)
    show(done)
    console(stderr=True).print(f"Wrote {out / SWEEP_FILE} and {out / SWEEP_TABLE}")
    if done.failures:
        raise api.RunError(f"{len(done.failures)} of {done.measurements} measurements failed")
