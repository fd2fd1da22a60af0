"""The README's headline chart."""

from csram.frodo.cases import Operation
from csram.frodo.variants import DEFAULT_VARIANT
from csram.report.chart import Chart
from csram.report.ladder import ladder_chart
from csram.report.published import designs_for
from scripts.figures import lab


def ladder() -> Chart | None:
    runs = [run for name, run in lab.ladder().items() if name != "nmc-add"]
    conforming = [each for each in designs_for(DEFAULT_VARIANT.name) if each.generator]
    return ladder_chart(runs, Operation.KEYGEN, conforming)
