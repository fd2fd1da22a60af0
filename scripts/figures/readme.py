"""The README's chart, its gains, and what `make` prints."""

from csram.records.results import Results
from csram.report.chart import Chart
from csram.report.ladder import ladder_chart
from csram.report.views import views
from csram.support.table import Table
from csram.workloads.frodo.other_designs import designs_for
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from scripts.figures import lab, mlkem
from scripts.figures import ladder as frodo
from scripts.figures.energy import gains_of
from scripts.figures.pages import as_printed


def ladder() -> Chart | None:
    runs = (frodo.record(name) for name in frodo.NAMES if name != "nmc-add")
    keygen, *_ = views(Results(runs), DEFAULT_VARIANT.name)
    conforming = [each for each in designs_for(DEFAULT_VARIANT.name) if each.generator]
    return ladder_chart(keygen, conforming)


def gains() -> Table:
    rivals = {"nmc-opt": "simd", **dict.fromkeys(frodo.IN_MEMORY, "simd-hash")}
    contests = [(frodo.priced(name), frodo.priced(rival)) for name, rival in rivals.items()]
    contests += [(mlkem.priced(*run), mlkem.priced(*mlkem.RIVALS[0])) for run in mlkem.IN_MEMORY]
    rows = [
        [run["variant"], *contenders, in_time, in_energy]
        for (run, _), (*contenders, _, in_time, in_energy) in zip(
            contests, gains_of(contests).rows, strict=True
        )
    ]
    return Table(["KEM", "In the memory", "Best CPU rival", "Gain in time", "In energy"], rows)


def make() -> str:
    return as_printed(lab.output(module="scripts.headline"))
