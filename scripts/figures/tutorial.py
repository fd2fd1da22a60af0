"""What the tutorial's commands print."""

import re
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

from csram.records.results import Results
from csram.report.chart import Chart
from csram.report.trends import trend_charts
from csram.report.views import views
from csram.support.resources import SOURCE_ROOT
from scripts.figures import lab

_FOLDER = SOURCE_ROOT / "examples/montgomery"


def _block(text: str) -> str:
    return "\n".join(("```text", text.strip("\n"), "```"))


def passing() -> str:
    return _block(lab.output("ext", "check", str(_FOLDER), "--stop-after", "test"))


def mismatch() -> str:
    with tempfile.TemporaryDirectory() as scratch:
        model = shutil.copytree(_FOLDER, Path(scratch, _FOLDER.name)) / "model.py"
        model.write_text(re.sub(r" t = signed\((.*), 16\)", r" t = \1", model.read_text()))
        message = lab.complaint("ext", "check", str(model.parent), "--stop-after", "test")
    return _block(message[message.index("csram: ") :])


def price() -> str:
    lines = lab.output("ext", "check", str(_FOLDER), "--tech", "osu018").splitlines()
    tables = (line.rstrip() for line in lines if not line.startswith(("lint:", "test:")))
    return _block(re.sub(r"\n{3,}", "\n\n", "\n".join(tables)))


def widths() -> Chart | None:
    flags = ("--hw", "mac16", "--try-ext", _FOLDER.name, "--line-bits", "64,128,256")
    with chdir(_FOLDER.parent):
        results = Results([lab.sweep_record(f"{_FOLDER.name}/benchmark.c", *flags)])
    (pointwise,) = views(results, *results.variants)
    ((_, chart),) = trend_charts(pointwise)
    return chart
