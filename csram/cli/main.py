"""The `csram` command."""

import atexit
import gc
import os
import sys
from collections import UserDict
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from csram import __version__
from csram.support.errors import CsramError, InputError
from csram.support.signals import ending_tidily

_COMMANDS = "bench cache compare config doctor ext kem leakage matmul report rtl run sweep synth"


class _Commands(UserDict[str, Any]):
    """Imports a command when it is asked for, so that none waits for the others' libraries."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(self.data[name]), name)


@click.group(
    commands=_Commands({name: f"csram.cli.{name}" for name in _COMMANDS.split()}),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__)
def cli() -> None:
    """Simulate a RISC-V SoC with a computational SRAM, and measure programs on it."""


def _spare_the_host() -> None:
    # Our matrices are small, and BLAS's threads spin from the moment that numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
    # Imports make many objects and little garbage; at the exit, none is worth collecting.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def main() -> None:
    _spare_the_host()
    if isinstance(sys.stdout, TextIOWrapper) and sys.stdout.encoding != "utf-8":
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may have any letter
    try:
        with ending_tidily():
            cli(prog_name="csram")
    except CsramError as error:
        click.echo(f"csram: {error}", err=True)
        sys.exit(error.exit_status)
    except OSError as error:  # a full disk, or a file or folder that we may not use
        click.echo(f"csram: {error}", err=True)
        sys.exit(InputError.exit_status)
