"""The `csram` command."""

import sys

import click

from csram import __version__
from csram.cli.bench import bench
from csram.cli.compare import compare
from csram.cli.config import config
from csram.cli.doctor import doctor
from csram.cli.ext import ext
from csram.cli.kem import kem
from csram.cli.leakage import leakage
from csram.cli.matmul import matmul
from csram.cli.report import report
from csram.cli.rtl import rtl
from csram.cli.run import run
from csram.cli.sweep import sweep
from csram.cli.synth import synth
from csram.support.errors import CsramError, InputError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
def cli() -> None:
    """Simulate a RISC-V SoC with a computational SRAM, and measure programs on it."""


cli.add_command(bench)
cli.add_command(compare)
cli.add_command(config)
cli.add_command(doctor)
cli.add_command(ext)
cli.add_command(kem)
cli.add_command(leakage)
cli.add_command(matmul)
cli.add_command(report)
cli.add_command(rtl)
cli.add_command(run)
cli.add_command(sweep)
cli.add_command(synth)


def main() -> None:
    try:
        cli(prog_name="csram")
    except CsramError as error:
        click.echo(f"csram: {error}", err=True)
        sys.exit(error.exit_status)
    except OSError as error:  # a full disk, or a file or folder that we may not use
        click.echo(f"csram: {error}", err=True)
        sys.exit(InputError.exit_status)
