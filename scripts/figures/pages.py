"""Finds and replaces the figures in Markdown pages, each of which stands between two markers:

<!-- figure: GROUP.NAME -->
<!-- end figure -->
"""

import re
from os.path import relpath
from pathlib import Path

from csram.report.chart import Chart
from csram.support.errors import InputError
from csram.support.folders import write_files
from csram.support.table import Table

CHARTS = Path("docs/charts")
_OPENING = re.compile(r"^<!-- figure: (\w+\.\w+) -->$", re.MULTILINE)
_MARKED = re.compile(
    rf"{_OPENING.pattern}(?:(?!\n<!-- figure).)*?^<!-- end figure -->$", re.M | re.S
)


def pages(root: Path) -> list[Path]:
    return [root / "README.md", *sorted((root / "docs").rglob("*.md"))]


def figure_names(page: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    if unclosed := set(_OPENING.findall(text)) - set(_MARKED.findall(text)):
        raise InputError(f"{page}: the figure {min(unclosed)} has no end marker")
    return _MARKED.findall(text)


def as_printed(text: str) -> str:
    body = "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")
    return re.sub(r"\n{3,}", "\n\n", f"```text\n{body}\n```")


def rewrite(root: Path, page: Path, name: str, figure: Table | Chart | str) -> bool:
    """Returns whether anything changed."""
    files = {}
    if isinstance(figure, Chart):
        path = root / CHARTS / f"{name.partition('.')[2].replace('_', '-')}.svg"
        files[path] = f"{figure.svg.strip()}\n"
        body = f"![{figure.description}]({relpath(path, page.parent)})"
    else:
        body = figure.markdown() if isinstance(figure, Table) else figure
    marked = f"<!-- figure: {name} -->\n{body}\n<!-- end figure -->"
    text = page.read_text(encoding="utf-8")
    files[page] = _MARKED.sub(lambda found: marked if found[1] == name else found[0], text)
    changed = {
        path: text
        for path, text in files.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
    for path, text in changed.items():
        write_files(path.parent, {path.name: text})
    return bool(changed)
