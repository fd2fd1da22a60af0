"""`csram rtl`: writes out one C-SRAM's RTL."""

from pathlib import Path
from typing import Any

import click

from csram import api
from csram.cli.options import extension_option, size_options
from csram.config import DEFAULT_CONFIG
from csram.studies.export import FILE_LIST, STAGE_FILE_LIST


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--hw",
    default=DEFAULT_CONFIG,
    show_default=True,
    metavar="NAME|FILE",
    help="Hardware configuration; see `csram config`.",
)
@size_options
@extension_option
def rtl(folder: Path, **flags: Any) -> None:
    """Write out a C-SRAM's RTL and C macros, for use in another SoC."""
    config = api.rtl(folder, **flags)
    click.echo(f"wrote {config.name} to {folder}: FuseSoC core csram:hw:csram, list {FILE_LIST}")
    click.echo(f"and its optional bus stage: csram:hw:stage, list {STAGE_FILE_LIST}")
