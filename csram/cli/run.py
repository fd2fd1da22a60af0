"""`csram run`: runs a user's program."""

import shlex
from pathlib import Path

import click

from csram.cli.options import json_option, simulation_options
from csram.cli.progress import Task, run_tasks
from csram.config import DEFAULT_CONFIG, load_config
from csram.firmware import Source, build_firmware
from csram.sim.job import DEFAULT_MAX_CYCLES
from csram.simulate import Job, simulate


@click.command()
@click.argument("programs", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--cflags", default="")
@click.option("--max-cycles", type=click.IntRange(1), default=DEFAULT_MAX_CYCLES)
@simulation_options
@json_option
def run(programs, cflags, max_cycles, hw, line_bits, banks, ext, sim, as_json):  # type: ignore
    """Run C or assembly sources, or one ELF file."""
    config = load_config(hw or DEFAULT_CONFIG, line_bits, banks, ext)
    flags = ("-O2", *shlex.split(cflags))
    program = build_firmware(config, [Source(path, flags) for path in programs])
    job = Job(program, config, max_cycles=max_cycles, sim=sim)
    (result,) = run_tasks([Task("run", lambda on_progress: simulate(job, on_progress))])
    print(result.console, result.cycles, result.exit_code, result.regions, result.stack_bytes)
