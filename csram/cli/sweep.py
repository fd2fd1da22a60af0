"""`csram sweep`: measures every combination of variants, implementations and hardware."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from csram import tools
from csram.cli.kem_common import IMPLEMENTATIONS_HELP, operation_option
from csram.cli.options import Command, extension_option, json_option, sim_option, technology_options
from csram.cli.output import console, figure_table, print_json
from csram.cli.progress import Task, run_tasks
from csram.errors import InputError, RunError
from csram.folders import write_files
from csram.frodo.cases import Operation
from csram.frodo.implementations import find_implementation
from csram.frodo.variants import DEFAULT_VARIANT, find_variant
from csram.report.results import Results, results_from
from csram.report.tables import points_table, totals_table
from csram.simulate import OnProgress
from csram.sweep.grid import Grid, gather
from csram.sweep.machines import Local, Outcome, machines
from csram.sweep.work import Process, Work


def _axis(
    flag: str, name: str, metavar: str, text: str, **more: Any
) -> Callable[[Command], Command]:
    return click.option(flag, name, metavar=metavar, multiple=True, help=text, **more)


def _numbers(_context: click.Context, _option: click.Option, given: Sequence[str]) -> list[int]:
    return [click.INT(word) for words in given for word in words.split(",")]


@click.command(epilog=IMPLEMENTATIONS_HELP)
@_axis("--variant", "variants", "NAME", f"Default: {DEFAULT_VARIANT.name}.")
@_axis("--impl", "names", "NAME|FILE.c", "Default: nmc-full.")
@_axis("--hw", "hw", "NAME|FILE", "Default: each implementation's own.")
@_axis("--line-bits", "line_bits", "N[,N]...", "Default: the hardware's.", callback=_numbers)
@_axis("--banks", "banks", "N[,N]...", "Default: the hardware's.", callback=_numbers)
@operation_option
@extension_option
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
    help="Where to write sweep.csv and sweep.json.",
)
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@json_option
def sweep(
    *,
    variants: tuple[str, ...],
    names: tuple[str, ...],
    hw: tuple[str, ...],
    line_bits: list[int],
    banks: list[int],
    operations: tuple[Operation, ...],
    ext: tuple[str, ...],
    sim: str,
    synth: bool,
    energy: bool,
    tech: str | None,
    download: bool,
    clock_ns: float | None,
    out: Path,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Run FrodoKEM at every combination of the values given; each flag may be repeated.

    A point that fails is recorded, and the rest go on. Finished points are kept in the cache: run
    the same command again to resume.
    """
    if (tech or download) and not (synth or energy):
        raise InputError("--tech and --download need --synth or --energy")
    if clock_ns and not energy:
        raise InputError("--clock-ns needs --energy")
    if energy and sim != "verilator":
        raise InputError("--energy needs --sim verilator")
    for tool in (tools.RISCV_GCC, "verilator"):
        tools.require(tool)
    work = Grid(
        [find_variant(name) for name in variants or [DEFAULT_VARIANT.name]],
        [find_implementation(name) for name in names or ["nmc-full"]],
        *(hw, line_bits, banks, operations, ext, sim),
        synthesis=_process(tech, download, clock_ns) if synth or energy else None,
        energy=energy,
    ).work()
    write_files(out, {})  # now, so that a bad path does not cost a whole sweep

    finished: dict[int, Outcome] = {}
    with machines(scheduler, jobs) as pool:
        try:
            _obtain_all(work, pool, finished)
        except KeyboardInterrupt:
            # Ctrl-C reaches the tools too, and their deaths are no failures of a point.
            finished = {index: each for index, each in finished.items() if not each.error}
            raise
        finally:
            document = gather(finished[index] for index in sorted(finished))
            results = results_from(document)
            files = {"sweep.json": json.dumps(document), "sweep.csv": points_table(results).csv()}
            write_files(out, files)

    if as_json:
        print_json(document)
    else:
        _print_summary(results)
    console(stderr=True).print(f"Wrote {' and '.join(str(out / name) for name in files)}")
    if results.failures:
        raise RunError(f"{len(results.failures)} of {len(work)} measurements failed")


def _obtain_all(work: Sequence[Work], pool: Local, finished: dict[int, Outcome]) -> None:
    """Fills `finished`, by position in `work`, so that an interruption leaves what was done."""

    def obtain(index: int, on_progress: OnProgress) -> Outcome:
        finished[index] = pool.obtain(work[index], on_progress)
        return finished[index]

    counter = iter(range(1, len(work) + 1))

    def announce(outcome: Outcome) -> str:
        success = "kept from an earlier run" if outcome.reused else "done"
        status = f"FAILED: {outcome.error}" if outcome.error else success
        return f"[{next(counter)}/{len(work)}] {outcome.work.label}: {status}"

    tasks = [Task(each.label, partial(obtain, index)) for index, each in enumerate(work)]
    run_tasks(tasks, announce, pool.slots)


def _process(tech: str | None, download: bool, clock_ns: float | None) -> Process:
    from csram.synth.technology import load_technology

    tools.require("sta")
    name = load_technology(tech, download).name
    # A worker has another working folder.
    return Process(str(Path(tech).resolve()) if tech and Path(tech).is_file() else name, clock_ns)


def _print_summary(results: Results) -> None:
    for variant in results.variants:
        totals = totals_table(results, variant)
        table = figure_table(*totals.columns, title=totals.title)
        for row in totals.text_rows():
            table.add_row(*row)
        console().print(table)
