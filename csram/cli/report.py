"""`csram report`: one HTML page from the results of other commands."""

from pathlib import Path
from typing import Any

import click

from csram import api
from csram.cli.options import OUTPUT_FILE
from csram.cli.output import console

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("files", nargs=-1, type=_PATH, metavar="RESULTS.json...")
@click.option(
    "--out",
    type=OUTPUT_FILE,
    default="report.html",
    show_default=True,
    metavar="FILE",
    help="The page.",
)
@click.option(
    "--export",
    type=_PATH,
    metavar="DIR",
    help="Also write each table as CSV and LaTeX, and each chart as SVG.",
)
@click.option("--thesis", is_flag=True, help="Add the thesis's tables, as published and measured.")
@click.option("--title", help="The page's heading.")
def report(files: tuple[Path, ...], out: Path, export: Path | None, **flags: Any) -> None:
    """Turn the JSON of run, kem, matmul, compare, synth, sweep and ext check into one HTML page.

    A sweep's folder stands for its JSON. Where files hold the same point, the last one counts.
    """
    made = api.report(files, out=out, export=export, **flags)
    if made.warning:
        console(stderr=True).print(made.warning)
    console(stderr=True).print(f"Wrote {out}")
    if export:
        console(stderr=True).print(f"Wrote {len(made.files)} files in {export}")
