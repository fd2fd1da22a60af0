"""The README's headline chart."""

from csram.frodo.cases import Operation
from csram.frodo.variants import DEFAULT_VARIANT
from csram.report.chart import Chart
from csram.report.ladder import ladder_chart
from csram.report.published import designs_for
from scripts.figures.lab import Lab, grid


def ladder(lab: Lab) -> Chart | None:
    keygen = [Operation.KEYGEN]
    results = lab.sweep(
        grid("ref", "opt", "nmc", "nmc-opt", "opt-hash", operations=keygen),
        grid("nmc-full", hw=["full", "wide"], operations=keygen),
    )
    conforming = [each for each in designs_for(DEFAULT_VARIANT.name) if each.generator]
    return ladder_chart(results.runs, Operation.KEYGEN, conforming)
