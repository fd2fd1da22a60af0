"""`csram run`: runs a user's program."""

import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import Group

from csram import npy_files
from csram.cli import run_report
from csram.cli.energy import energy_options, run_tables
from csram.cli.inspection import inspection_options, profile_tables
from csram.cli.options import Command, OutputFile, json_option, simulation_options
from csram.cli.output import console, print_json
from csram.cli.progress import Task, run_tasks
from csram.config import HardwareConfig, load_config
from csram.errors import InputError, RunError
from csram.firmware import SOURCE_SUFFIXES, Source, build_firmware
from csram.inspect.observe import Inspection
from csram.inspect.profile import read_profile
from csram.program import Program, read_program
from csram.sim.job import DEFAULT_MAX_CYCLES
from csram.simulate import Job, OnConsole, OnProgress, RunResult, simulate
from csram.synth.run_cost import RunCost

if TYPE_CHECKING:
    from csram.synth.energy import Pricing

DEFAULT_HW = "full"
_INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

Transfer = tuple[str, Path]


def _transfer_option(flag: str, file_type: click.Path, text: str) -> Callable[[Command], Command]:
    def parse(context: click.Context, option: click.Parameter, given: list[str]) -> list[Transfer]:
        transfers = []
        for symbol, _, file in (value.partition("=") for value in given):
            if not symbol or not file:
                raise click.BadParameter("it takes SYMBOL=FILE.npy")
            # A shell leaves a tilde alone after the equals sign.
            transfers.append((symbol, Path(file).expanduser()))
            file_type.convert(transfers[-1][1], option, context)
        return transfers

    return click.option(
        f"--{flag}", f"{flag}s", metavar="SYMBOL=FILE.npy", multiple=True, callback=parse, help=text
    )


def _split_flags(_context: click.Context, _option: click.Option, given: list[str]) -> list[str]:
    try:
        return [flag for flags in given for flag in shlex.split(flags)]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _program(
    config: HardwareConfig, paths: tuple[Path, ...], flags: list[str], kept: list[str]
) -> Program:
    """`kept` names the variables that the linker must not drop."""
    others = [path for path in paths if path.suffix not in SOURCE_SUFFIXES]
    for path in paths:
        if not path.stat().st_size:
            raise InputError(f"{path} is empty")
    if not others:
        sources = [Source(path, ("-O2", *flags)) for path in paths]
        return build_firmware(
            config, sources, [*flags, *(f"-Wl,--undefined={name}" for name in kept)]
        )
    if len(paths) > 1:
        raise InputError(
            f"{others[0]} is not a source ({', '.join(SOURCE_SUFFIXES)}); an ELF file runs alone"
        )
    if flags:
        raise InputError(f"--cflags and --check need sources; {others[0]} is not compiled here")
    return read_program(others[0])


def _echo(text: bytes, as_json: bool) -> None:
    """Shows the program's console as it is written. With --json it is only a log."""
    stream = sys.stderr if as_json else sys.stdout
    if stream.isatty():
        stream.write(text.decode(errors="replace"))  # as text, which passes above the progress bar
    else:
        click.echo(text, nl=False, err=as_json)


def _simulate(
    job: Job, pricing: "Pricing | None", echo: OnConsole, on_progress: OnProgress
) -> tuple[RunResult, RunCost | None]:
    if pricing is None:
        return simulate(job, on_progress, echo), None
    result, cost = pricing.simulate(job, on_progress)
    echo(result.console.encode())
    return result, cost


@click.command()
@click.argument("programs", metavar="PROGRAM...", nargs=-1, required=True, type=_INPUT_FILE)
@click.option(
    "--cflags",
    metavar="FLAGS",
    multiple=True,
    callback=_split_flags,
    help="Flags for the compiler and linker, after -O2: '-DN=64 -lm'.",
)
@_transfer_option("load", _INPUT_FILE, "Write an array to a variable before the run.")
@_transfer_option("dump", OutputFile(), "Save a variable after the run.")
@click.option("--random", type=_INPUT_FILE, help="The bytes that csram_random_word() gives.")
@click.option("--check", is_flag=True, help="Make the macros check pointers, at a cost in cycles.")
@click.option(
    "--max-cycles",
    type=click.IntRange(1, (1 << 63) - 1),
    default=DEFAULT_MAX_CYCLES,
    metavar="N",
    help=f"End the run after this many cycles. Default: {DEFAULT_MAX_CYCLES:,}.",
)
@simulation_options
@inspection_options
@energy_options
@json_option
def run(
    programs: tuple[Path, ...],
    cflags: list[str],
    loads: list[Transfer],
    dumps: list[Transfer],
    random: Path | None,
    check: bool,
    max_cycles: int,
    hw: str | None,
    line_bits: int | None,
    banks: int | None,
    ext: tuple[str, ...],
    sim: str,
    inspection: Inspection,
    flamegraph: Path | None,
    pricing: "Pricing | None",
    as_json: bool,
) -> None:
    """Run C and assembly sources, or one RV32IMC ELF file, by default on the hardware `full`."""
    config = load_config(hw or DEFAULT_HW, line_bits, banks, ext)
    if pricing and inspection != Inspection():
        raise InputError("--energy runs apart from --profile, --trace and --waves")
    flags = [*(["-DCSRAM_CHECK"] if check else []), *cflags]
    program = _program(config, programs, flags, [name for name, _ in (*loads, *dumps)])
    click.echo(program.warnings, nl=False, err=True)
    if len(dict(loads)) < len(loads):
        raise InputError("--load names one symbol twice")
    job = Job(
        program,
        config,
        loads={name: npy_files.load_bytes(program, name, path) for name, path in loads},
        dumps=tuple(name for name, _ in dumps),
        random_bytes=random.read_bytes() if random else b"",
        max_cycles=max_cycles,
        sim=sim,
    )

    with inspection.attached(job) as observed_job:
        work = partial(_simulate, observed_job, pricing, partial(_echo, as_json=as_json))
        ((result, cost),) = run_tasks([Task(programs[0].name, work)])
    inspection.check(result)
    for name, path in dumps:
        npy_files.save_bytes(program, name, result.dumps[name], path)

    document, tables = run_report.document(job, result), [run_report.tables(job, result)]
    if inspection.profile:
        profile = read_profile(job, result)
        document["profile"] = profile.to_json()
        tables.insert(0, profile_tables(profile))
        if flamegraph:
            flamegraph.write_text(profile.folded_stacks(), encoding="utf-8")
    if cost:
        document["energy"] = cost.to_json()
        tables.append(run_tables(cost))
    if as_json:
        print_json(document)
    else:
        if result.console and not result.console.endswith("\n"):
            click.echo()
        console().print(Group(*tables))
    if result.exit_code:
        raise RunError(f"the program ended with exit code {result.exit_code}")
