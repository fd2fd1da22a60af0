"""What the tutorial's commands print."""

import re
import shutil
import tempfile
from pathlib import Path

from csram.records.results import Results
from csram.report.chart import Chart
from csram.report.trends import trend_charts
from csram.report.views import views
from csram.support.resources import SOURCE_ROOT
from scripts.figures import lab
from scripts.figures.pages import as_printed

_FOLDER = SOURCE_ROOT / "examples/montgomery"


def passing() -> str:
    return as_printed(lab.output("ext", "check", str(_FOLDER), "--stop-after", "test"))


def mismatch() -> str:
    with tempfile.TemporaryDirectory() as scratch:
        model = shutil.copytree(_FOLDER, Path(scratch, _FOLDER.name)) / "model.py"
        model.write_text(re.sub(r" t = signed\((.*), 16\)", r" t = \1", model.read_text()))
        message = lab.output("ext", "check", str(model.parent), "--stop-after=test", fails=True)
    return as_printed(message[message.index("csram: ") :])


def price() -> str:
    lines = lab.output("ext", "check", str(_FOLDER), "--tech", "osu018").splitlines()
    return as_printed("\n".join(line for line in lines if not line.startswith(("lint:", "test:"))))


def widths() -> Chart | None:
    flags = ("--hw", "mac16", "--try-ext", _FOLDER.name, "--line-bits", "64,128,256")
    results = Results([lab.sweep_record(f"{_FOLDER.name}/benchmark.c", *flags, cwd=_FOLDER.parent)])
    (pointwise,) = views(results, *results.variants)
    ((_, chart),) = trend_charts(pointwise)
    return chart
