"""The markers in the docs, and the command that fills them."""

import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from csram.report.chart import Chart
from csram.support.errors import InputError
from csram.support.resources import SOURCE_ROOT
from csram.support.table import Number, Table
from scripts.figures import lab
from scripts.figures.pages import figure_names, pages, rewrite

pytestmark = pytest.mark.quick


def marked(name, body):
    return f"<!-- figure: {name} -->\n{body}<!-- end figure -->\n"


def test_only_the_named_figure_is_replaced(tmp_path):
    page, rest = tmp_path / "README.md", "between\n" + marked("a.two", "old\n")
    page.write_text(marked("a.one", "") + rest)
    table = Table(["name", "gain"], [["`x`", Number(1234.5, "{:,.1f}x")]])
    assert rewrite(tmp_path, page, "a.one", table)
    body = "| name | gain |\n|---|--:|\n| `x` | 1,234.5x |\n"
    assert page.read_text() == marked("a.one", body) + rest
    assert not rewrite(tmp_path, page, "a.one", table)


def test_a_chart_goes_to_a_file_that_the_page_links(tmp_path):
    page = tmp_path / "README.md"
    page.write_text(marked("a.by_area", ""))
    rewrite(tmp_path, page, "a.by_area", Chart("What it shows", "<svg/>"))
    assert "![What it shows](docs/charts/by-area.svg)" in page.read_text()
    assert (tmp_path / "docs/charts/by-area.svg").read_text() == "<svg/>\n"


def test_a_missing_end_marker_is_refused_so_that_no_prose_is_lost(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- figure: a.one -->\nprose\n" + marked("a.two", ""))
    with pytest.raises(InputError, match=r"a\.one has no end marker"):
        figure_names(page)


def test_every_marker_in_the_docs_has_its_function():
    names = [name for page in pages(SOURCE_ROOT) for name in figure_names(page)]
    assert names
    for group, function in (name.split(".") for name in names):
        assert callable(getattr(import_module(f"scripts.figures.{group}"), function))


def test_threads_share_one_measurement():
    made = []

    @lab.measurement
    def slow(number):
        made.append(number)
        time.sleep(0.05)
        return 2 * number

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(slow, [1, 2] * 3)) == [2, 4] * 3
    assert sorted(made) == [1, 2]
