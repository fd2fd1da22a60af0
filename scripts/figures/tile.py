"""The speed of examples/int8_matmul.c on the tile."""

from csram.support.resources import SOURCE_ROOT
from csram.support.table import Cell, Number, Table
from scripts.figures import lab

_EXAMPLE = SOURCE_ROOT / "examples/int8_matmul.c"
_SHAPES = ((16, 256, 64), (64, 256, 128), (64, 64, 64), (16, 16, 16))


def _row(m: int, k: int, n: int) -> list[Cell]:
    flags = f"--cflags=-DM={m} -DK={k} -DN={n}"
    cycles = lab.counted("run", str(_EXAMPLE), "--hw", "tile", flags)["regions"]["csram"]["cycles"]
    return [f"{m} x {k} x {n}", cycles, Number(m * k * n / cycles, "{:.1f}")]


def int8_matmul() -> Table:
    columns = ["M x K x N", "Cycles", "Multiply-accumulates a cycle"]
    return Table(columns, [_row(*shape) for shape in _SHAPES])
