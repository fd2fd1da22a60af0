"""The RTL simulator's speed: the one figure that depends on the host, which should be idle."""

from csram.studies.bench import CORE_ALONE, STOCK
from csram.support.table import Cell, Number, Table
from scripts.figures import lab


def speed() -> Table:
    bench = lab.csram("bench")
    ratios = {tuple(name.split(" / ")): ratio for name, ratio in bench["ratios"].items()}
    rows: list[list[Cell]] = [
        [
            model,
            Number(speed / 1e6),
            *(
                Number(ratios.get((model, other)), "{:.2f}x")
                for other in (STOCK, CORE_ALONE, "base")
            ),
        ]
        for model, speed in bench["cycles_per_second"].items()
    ]
    return Table(["", "Million cycles a second", "Against stock", "our build", "base"], rows)
