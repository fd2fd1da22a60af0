"""`make figures`: measures again what has changed, and rewrites the figures in the docs."""

import sys
from importlib import import_module

import click

from csram.support.errors import CsramError, InputError
from csram.support.resources import SOURCE_ROOT
from scripts.figures.pages import figure_names, pages, rewrite


@click.command()
@click.argument("wanted", nargs=-1, metavar="[GROUP|GROUP.NAME]...")
def figures(wanted: tuple[str, ...]) -> None:
    """Rewrite the marked figures in README.md and docs/: all, or only those named."""
    places = [(page, name) for page in pages(SOURCE_ROOT) for name in figure_names(page)]
    groups = {name.partition(".")[0] for _, name in places}
    if unknown := set(wanted) - groups - {name for _, name in places}:
        raise InputError(f"no page has {min(unknown)}: the groups are {', '.join(sorted(groups))}")
    for page, name in places:
        group, _, function = name.partition(".")
        if not wanted or group in wanted or name in wanted:
            draw = getattr(import_module(f"scripts.figures.{group}"), function)
            changed = rewrite(SOURCE_ROOT, page, name, draw())
            click.echo(f"{page.name}: {name} {'rewritten' if changed else 'is up to date'}")


if __name__ == "__main__":
    try:
        figures(prog_name="python -m scripts.figures")
    except CsramError as error:
        click.echo(f"figures: {error}", err=True)
        sys.exit(error.exit_status)
