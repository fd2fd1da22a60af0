"""`api.load` and `api.report`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from csram.api.arguments import File
from csram.records.reading import SWEEP_FILE, SWEEP_TABLE, Result, read_result
from csram.records.results import Results
from csram.support.errors import InputError
from csram.support.folders import make_folder, write_files
from csram.support.outputs import Output, check_outputs
from csram.support.writing import write_file


@dataclass(frozen=True)
class Report:
    html: str = field(repr=False)
    files: dict[str, str] = field(repr=False)  # each table's CSV and LaTeX, and each chart's SVG
    warning: str  # empty unless some times or energies are from an outdated method


def load(file: File) -> Result:
    """The record in a file that --json filled, or in a sweep's folder."""
    return read_result(Path(file))


def report(
    results: Result | File | Iterable[Result | File] = (),
    *,
    out: File | None = None,
    export: File | None = None,
    thesis: bool = False,
    title: str | None = None,
) -> Report:
    """Makes one page from records and files. Where they hold the same point, the last counts."""
    given: list[Any] = (
        [results] if isinstance(results, Result | str | os.PathLike | dict) else list(results)
    )
    if not given and not thesis:
        raise InputError("give the results to report: files made with --json, or a sweep's folder")
    for each in given:
        if not isinstance(each, Result | str | os.PathLike):
            raise InputError(f"a report takes records and their files, not a {type(each).__name__}")
    records = [each if isinstance(each, Result) else load(each) for each in given]
    paths = [Path(each) for each in given if not isinstance(each, Result)]
    inputs = [*paths, *(path / name for path in paths for name in (SWEEP_FILE, SWEEP_TABLE))]
    pages = [Output(Path(out))] if out else []
    for folder in filter(None, (export, out and Path(out).parent)):
        make_folder(Path(folder))
    check_outputs(pages, inputs)

    # Matplotlib is slow to import, and the other functions start without it.
    from csram.report.contents import build_page

    page = build_page(Results(records), thesis, title)
    made = Report(page.html(), page.files, page.warning)
    if export:
        check_outputs([*pages, *(Output(Path(export, name)) for name in made.files)], inputs)
        write_files(Path(export), made.files)
    if out:
        write_file(Path(out), made.html)
    return made
