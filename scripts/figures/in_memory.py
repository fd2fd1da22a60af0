"""nmc-full over line widths and bank counts."""

from csram.frodo.cases import Operation
from csram.frodo.variants import DEFAULT_VARIANT
from csram.report.chart import Chart
from csram.report.table import Table
from csram.report.tables import totals_table
from csram.report.tradeoffs import area_chart
from scripts.figures.lab import TECH, Lab, grid

WIDTHS = (
    grid("nmc-full", hw=["full"], line_bits=[64, 128, 256, 512, 1024], synth=True),
    grid("nmc-full", hw=["wide"], line_bits=[512, 1024], synth=True),
)
BANKS = grid("nmc-full", hw=["full", "wide"], banks=[2, 4, 8])


def widths(lab: Lab) -> Table:
    table = totals_table(lab.sweep(*WIDTHS), DEFAULT_VARIANT.name)
    return table.without("implementation", "banks")


def banks(lab: Lab) -> Table:
    return totals_table(lab.sweep(BANKS), DEFAULT_VARIANT.name).without("implementation")


def cycles_against_area(lab: Lab) -> Chart | None:
    return area_chart(lab.sweep(*WIDTHS), DEFAULT_VARIANT.name, Operation.KEYGEN, TECH)
