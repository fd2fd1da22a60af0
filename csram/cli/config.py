"""`csram config`: prints a hardware configuration."""

import click

from csram import api
from csram.cli.options import extension_option, json_option, size_options
from csram.cli.output import print_json
from csram.config import DEFAULT_CONFIG, builtin_configs


@click.command(epilog=f"Built in: {', '.join(builtin_configs())}.")
@click.argument("name", metavar="[NAME|FILE]", default=DEFAULT_CONFIG)
@size_options
@extension_option
@json_option
def config(
    name: str, line_bits: int | None, banks: int | None, ext: tuple[str, ...], as_json: bool
) -> None:
    """Print a hardware configuration as TOML, to edit and pass to --hw."""
    loaded = api.config(name, line_bits=line_bits, banks=banks, ext=ext)
    if as_json:
        print_json(loaded)
    else:
        click.echo(loaded.to_toml(), nl=False)
