"""The manual holds together: its links lead somewhere, and its index names every page."""

import re
from collections import Counter

import pytest

from csram.support.resources import SOURCE_ROOT
from scripts.figures.pages import pages

pytestmark = pytest.mark.quick

PAGES = [*pages(SOURCE_ROOT), SOURCE_ROOT / "CONTRIBUTING.md"]
INDEX = SOURCE_ROOT / "docs/README.md"


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def anchors(page):
    """As GitHub makes them from the headings."""
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.*)", prose(page)):
        name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        yield f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def links(page):
    """Each link within the project, as a file and an anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def broken_links(page):
    return [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(SOURCE_ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `csram` command\n[a](#the-csram-command) [b](#other) [c](gone.md)\n")
    assert broken_links(page) == ["page.md#other", "gone.md#"]


def test_the_index_names_every_page():
    assert set(INDEX.parent.glob("*/*.md")) <= {file for file, _ in links(INDEX)}


def test_each_page_that_the_sources_name_exists():
    folders = ("csram", "examples", "hw", "scripts", "sim", "sw", "synth")
    files = (path for folder in folders for path in (SOURCE_ROOT / folder).rglob("*.*"))
    texts = (path.read_text() for path in files if path.suffix != ".pyc")
    named = {name for text in texts for name in re.findall(r"docs/[a-z/-]+\.md", text)}
    assert named
    assert [name for name in named if not (SOURCE_ROOT / name).exists()] == []
