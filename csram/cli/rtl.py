"""`csram rtl`: writes out one C-SRAM's RTL."""

from pathlib import Path

import click

from csram.cli.options import extension_option, size_options
from csram.config import DEFAULT_CONFIG, load_config
from csram.export import FILE_LIST, STAGE_FILE_LIST, export_rtl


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
def rtl(
    folder: Path, hw: str, line_bits: int | None, banks: int | None, ext: tuple[str, ...]
) -> None:
    """Write out a C-SRAM's RTL and C macros, for use in another SoC."""
    config = load_config(hw, line_bits, banks, ext)
    export_rtl(config, folder)
    click.echo(f"wrote {config.name} to {folder}: FuseSoC core csram:hw:csram, list {FILE_LIST}")
    click.echo(f"and its optional bus stage: csram:hw:stage, list {STAGE_FILE_LIST}")
