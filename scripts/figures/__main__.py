"""`make figures`: measures again what has changed, and rewrites the figures in the docs."""

import gc
import sys
import threading
from functools import partial
from importlib import import_module
from pathlib import Path

import click

from csram.support.errors import CsramError, InputError, RunError
from csram.support.resources import SOURCE_ROOT
from csram.support.tasks import Task, run_tasks
from scripts.figures import lab
from scripts.figures.pages import figure_names, pages, rewrite

_writing = threading.Lock()


def _redo(page: Path, name: str, _on_progress: object) -> bool:
    """A failure is reported at once, and the other figures go on."""
    group, _, function = name.partition(".")
    try:
        figure = getattr(import_module(f"scripts.figures.{group}"), function)()
        if figure is None:
            raise RunError("its results hold nothing to draw")
    except CsramError as error:
        click.echo(f"{page.name}: {name} failed: {error}", err=True)
        return False
    with _writing:
        changed = rewrite(SOURCE_ROOT, page, name, figure)
    click.echo(f"{page.name}: {name} {'rewritten' if changed else 'is up to date'}")
    return True


@click.command()
@click.argument("wanted", nargs=-1, metavar="[GROUP|GROUP.NAME]...")
def figures(wanted: tuple[str, ...]) -> None:
    """Rewrite the marked figures in README.md and docs/: all, or only those named."""
    places = [(page, name) for page in pages(SOURCE_ROOT) for name in figure_names(page)]
    groups = {name.partition(".")[0] for _, name in places}
    if unknown := set(wanted) - groups - {name for _, name in places}:
        raise InputError(f"no page has {min(unknown)}: the groups are {', '.join(sorted(groups))}")
    lab.flow()  # refuses a missing technology, before anything starts
    # Each figure has a thread, and `lab` lets only a few of them measure at a time.
    tasks = [
        Task(name, partial(_redo, page, name))
        for page, name in places
        if not wanted or {name, name.partition(".")[0]} & {*wanted}
    ]
    if not wanted:
        tasks[:0] = [Task(hw, partial(lab.synthesize_early, hw)) for hw in lab.SLOWEST]
    if failures := run_tasks(tasks, jobs=len(tasks)).count(False):
        raise RunError(f"{failures} failed")


if __name__ == "__main__":
    gc.set_threshold(200_000)  # a netlist is millions of objects, and no garbage
    try:
        figures(prog_name="python -m scripts.figures")
    except CsramError as error:
        click.echo(f"figures: {error}", err=True)
        sys.exit(error.exit_status)
