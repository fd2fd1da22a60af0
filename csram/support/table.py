"""A table of text and figures, and its CSV, LaTeX and Markdown forms. Text stays text in each."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Number:
    """CSV gives the value in full; the other forms give it in this format."""

    value: float | None
    format: str = "{:,.2f}"


Cell = str | int | Number | None

# A spreadsheet takes a cell that starts with one of these for a formula.
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")
_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    # The `\\` that ends a row would take a following [ or * for its own.
    | {mark: f"{{{mark}}}" for mark in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def printable(text: str) -> str:
    """On one line, and with nothing that XML or TeX refuses."""
    return "".join(each if each.isprintable() else " " for each in text)


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Number):
        return "-" if cell.value is None else cell.format.format(cell.value)
    if isinstance(cell, int):
        return f"{cell:,}"
    return "-" if cell is None else printable(cell)


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    note: str = ""

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it is free of text."""
        places = range(len(self.columns))
        return [not any(isinstance(row[at], str) for row in self.rows) for at in places]

    def text_rows(self) -> list[list[str]]:
        return [[cell_text(cell) for cell in row] for row in self.rows]

    def without_empty_columns(self, *only: str) -> "Table":
        """Drops each column that has no value: any, or only among those named."""
        kept = [
            at
            for at, name in enumerate(self.columns)
            if (only and name not in only) or any(_value(row[at]) is not None for row in self.rows)
        ]
        rows = [[row[at] for at in kept] for row in self.rows]
        return Table([self.columns[at] for at in kept], rows, self.title, self.note)

    def csv(self) -> str:
        text = io.StringIO()
        csv.writer(text).writerows(map(_csv_cell, row) for row in (self.columns, *self.rows))
        return text.getvalue()

    def latex(self) -> str:
        """A float to \\input; it needs the booktabs package."""

        def escape(text: str) -> str:
            return printable(text).translate(_LATEX)

        header, *rows = (
            "    " + " & ".join(map(escape, row)) + r" \\"
            for row in (self.columns, *self.text_rows())
        )
        caption = ". ".join(filter(None, (self.title, self.note)))
        alignment = "".join("r" if numeric else "l" for numeric in self.numeric)
        lines = [r"\begin{table}", r"  \centering", rf"  \caption{{{escape(caption)}}}"]
        lines += [rf"  \begin{{tabular}}{{{alignment}}}", r"    \toprule", header, r"    \midrule"]
        lines += [*rows, r"    \bottomrule", r"  \end{tabular}", r"\end{table}", ""]
        return "\n".join(lines)

    def markdown(self) -> str:
        """For the project's own docs, whose cells may hold Markdown."""
        header, *rows = (f"| {' | '.join(row)} |" for row in (self.columns, *self.text_rows()))
        rule = "".join("|--:" if numeric else "|---" for numeric in self.numeric) + "|"
        return "\n".join([header, rule, *rows])


def _value(cell: Cell) -> str | float | None:
    return cell.value if isinstance(cell, Number) else cell


def _csv_cell(cell: Cell) -> str | float | None:
    if not isinstance(cell, str):
        return _value(cell)
    text = "\n".join(map(printable, cell.splitlines()))
    return f"'{text}" if _FORMULA.match(text) else text
