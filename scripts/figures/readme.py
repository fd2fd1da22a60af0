"""The README's headline chart."""

from csram.records.kem import KemRun
from csram.records.results import Results
from csram.report.chart import Chart
from csram.report.ladder import ladder_chart
from csram.report.views import views
from csram.workloads.frodo.other_designs import designs_for
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from scripts.figures import lab


def ladder() -> Chart | None:
    runs = (run for name, run in lab.ladder_documents().items() if name != "nmc-add")
    keygen, *_ = views(Results(map(KemRun.model_validate, runs)), DEFAULT_VARIANT.name)
    conforming = [each for each in designs_for(DEFAULT_VARIANT.name) if each.generator]
    return ladder_chart(keygen, conforming)
