"""The flags that build a user's program and give it its inputs."""

import os
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from csram.cli.options import Command, stacked
from csram.sim.job import DEFAULT_MAX_CYCLES
from csram.workloads.program import MOST_CYCLES

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

Transfer = tuple[str, Path]


def transfers(file_type: click.Path) -> Callable[..., list[Transfer]]:
    def parse(context: click.Context, option: click.Parameter, given: list[str]) -> list[Transfer]:
        found = []
        for symbol, _, file in (value.partition("=") for value in given):
            if not symbol or not file:
                raise click.BadParameter("it takes SYMBOL=FILE.npy")
            # A shell leaves a tilde alone after the equals sign.
            found.append((symbol, Path(os.path.expanduser(file))))  # noqa: PTH111, never raises
            file_type.convert(found[-1][1], option, context)
        return found

    return parse


def _loads(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, Path]:
    found = transfers(INPUT_FILE)(context, option, given)
    if len(dict(found)) < len(found):
        raise click.BadParameter("--load names one symbol twice")
    return dict(found)


def macro_values(
    _context: click.Context, _option: click.Option, given: Sequence[str]
) -> dict[str, list[str]]:
    defines: dict[str, list[str]] = {}
    for name, equals, values in (each.partition("=") for each in given):
        if not equals:
            raise click.BadParameter("it takes NAME=V1,V2,..., or NAME=V")
        defines.setdefault(name.strip(), []).extend(map(str.strip, values.split(",")))
    return defines


def _split_flags(_context: click.Context, _option: click.Option, given: Sequence[str]) -> list[str]:
    try:
        return [flag for flags in given for flag in shlex.split(flags)]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


cflags_option = click.option(
    "--cflags",
    metavar="FLAGS",
    multiple=True,
    callback=_split_flags,
    help="Flags for the compiler and linker, after -O2: '-DN=64 -lm'.",
)


def program_options(max_cycles: int | None) -> Callable[[Command], Command]:
    return stacked(
        cflags_option,
        click.option(
            "--load",
            metavar="SYMBOL=FILE.npy",
            multiple=True,
            callback=_loads,
            help="Write an array to a variable before the run.",
        ),
        click.option(
            "--random",
            type=INPUT_FILE,
            callback=lambda _context, _option, path: path or b"",
            help="The bytes that csram_random_word() gives.",
        ),
        click.option(
            "--check",
            is_flag=True,
            help="Check pointers, at a cost in cycles, and that commands stay within variables.",
        ),
        click.option(
            "--max-cycles",
            type=click.IntRange(1, MOST_CYCLES),
            default=max_cycles,
            metavar="N",
            help=f"End a run after this many cycles. Default: {DEFAULT_MAX_CYCLES:,}.",
        ),
    )
