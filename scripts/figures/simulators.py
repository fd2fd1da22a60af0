"""The simulators' speed: the only figures that depend on the host, which should be idle."""

from csram.studies.bench import FULL_SIZE, MODELS
from csram.support.table import Cell, Number, Table
from scripts.figures import lab


def fast() -> Table:
    bench = lab.csram("bench")
    rows: list[list[Cell]] = []
    for name in FULL_SIZE:
        rtl, model = f"{name} on verilator", f"{name} on fast"
        speeds = (Number(bench["cycles_per_second"][each] / 1e6) for each in (rtl, model))
        rows.append([f"`{name}`", *speeds, Number(bench["ratios"][f"{model} / {rtl}"], "{:.0f}x")])
    return Table(["Million cycles a second", "Verilator", "fast", "Ratio"], rows)


def speed() -> Table:
    speeds = lab.csram("bench")["cycles_per_second"]
    return Table(
        ["Model", "Million cycles a second"], [[m, Number(speeds[m] / 1e6)] for m in MODELS]
    )
