"""Made-up syntheses, and readers of a report's page and charts."""

import json
from html.parser import HTMLParser
from xml.etree import ElementTree

from tests.command import csram


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.texts, self.links, self.tags = [], [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def design(config, wrapper, path_ns, power_mw):
    return {
        "config": config,
        "area_um2": {"alu": wrapper / 2, "wrapper": wrapper, "array": 4e6, "core": 3e5},
        "critical_path_ns": path_ns,
        "soc_clock_ns": 10.0,
        "slack_ns": 6 - path_ns,
        "power_mw": {"total": power_mw},
    }


def survey(designs):
    return {"schema": 1, "tech": "toy", "clock_ns": 6.0, "designs": designs, "tools": {"sta": "2"}}


def make_report(folder, documents, *flags):
    files = [folder / f"{index}.json" for index in range(len(documents))]
    for file, document in zip(files, documents, strict=True):
        file.write_text(json.dumps(document))
    csram("report", *files, "--out", folder / "page.html", "--export", folder / "all", *flags)
    return Page(folder / "page.html"), folder / "all"


def chart_texts(path):
    return [element.text for element in ElementTree.parse(path).iterfind(".//{*}text")]
