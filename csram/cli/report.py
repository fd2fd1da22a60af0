"""`csram report`: one HTML page from the results of other commands."""

from pathlib import Path

import click

from csram.cli.options import OutputFile
from csram.cli.output import console
from csram.errors import InputError
from csram.folders import write_files
from csram.report.results import load_results

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("files", nargs=-1, type=_PATH, metavar="RESULTS.json...")
@click.option(
    "--out",
    type=OutputFile(),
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
@click.option("--title", default="FrodoKEM on a computational SRAM", help="The page's heading.")
def report(
    files: tuple[Path, ...], out: Path, export: Path | None, thesis: bool, title: str
) -> None:
    """Turn the JSON of kem, compare, synth and sweep into one self-contained HTML page.

    A sweep's folder stands for its JSON. Where files hold the same point, the last one counts.
    """
    if not files and not thesis:
        raise InputError("give the results to report: files made with --json, or a sweep's folder")
    if out.resolve() in map(Path.resolve, files):
        raise InputError(f"--out {out} would overwrite the results")
    results = load_results(files)

    # Matplotlib is slow to import, and the other commands start without it.
    from csram.report.page import build_report

    built = build_report(results, thesis)
    write_files(out.parent, {out.name: built.html(title)})
    if built.warning:
        console(stderr=True).print(built.warning)
    console(stderr=True).print(f"Wrote {out}")
    if export:
        write_files(export, built.files)
        console(stderr=True).print(f"Wrote {len(built.files)} files in {export}")
