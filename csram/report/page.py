"""The report as one HTML page, and as a file for each of its tables and charts."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

from jinja2 import Environment, PackageLoader, StrictUndefined

from csram.report.chart import Chart
from csram.support.table import Table, printable

_MEDIA_TYPES = {"svg": "image/svg+xml", "csv": "text/csv", "tex": "application/x-tex"}


class FileNames:
    """Safe on any file system, and never the same for two tables or for two charts."""

    def __init__(self) -> None:
        self._taken: set[tuple[type, str]] = set()

    def new(self, kind: type, *words: str) -> str:
        safe = (re.sub(r"[^a-z0-9.-]|^[.-]", "_", word.lower())[-64:] for word in words if word)
        stem = "-".join(safe)
        numbered = chain([stem], (f"{stem}-{number}" for number in count(2)))
        name = next(each for each in numbered if (kind, each) not in self._taken)
        self._taken.add((kind, name))
        return name


@dataclass(frozen=True)
class Item:
    name: str  # of its files
    content: Table | Chart
    choice: int | None = None  # shown only while this one of its chapter's choices is made

    @cached_property
    def files(self) -> dict[str, str]:
        if isinstance(self.content, Chart):
            return {f"{self.name}.svg": self.content.svg}
        return {f"{self.name}.csv": self.content.csv(), f"{self.name}.tex": self.content.latex()}


@dataclass(frozen=True)
class Section:
    heading: str
    text: str
    items: Sequence[Item]


@dataclass(frozen=True)
class Chapter:
    heading: str
    text: str
    sections: Sequence[Section]
    choices: Sequence[str] = ()  # operations or regions, of which it shows one at a time


@dataclass(frozen=True)
class Page:
    title: str
    chapters: Sequence[Chapter]
    warning: str = ""

    @property
    def items(self) -> list[Item]:
        return [item for part in self.chapters for each in part.sections for item in each.items]

    @property
    def files(self) -> dict[str, str]:
        return {name: text for item in self.items for name, text in item.files.items()}

    def html(self) -> str:
        templates = Environment(
            loader=PackageLoader("csram"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        return templates.get_template("report.html.j2").render(
            page=self,
            most_choices=max((len(chapter.choices) for chapter in self.chapters), default=0),
            data_url=_data_url,
            printable=printable,
        )


def _data_url(name: str, text: str) -> str:
    media_type = _MEDIA_TYPES[name.rpartition(".")[2]]
    return f"data:{media_type};charset=utf-8;base64,{base64.b64encode(text.encode()).decode()}"
