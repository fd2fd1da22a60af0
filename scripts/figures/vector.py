"""The jobs of examples/vector.c: their code, and their energy."""

from csram.support.resources import SOURCE_ROOT
from csram.support.table import Cell, Number, Table
from scripts.figures import lab

_EXAMPLE = SOURCE_ROOT / "examples/vector.c"


def listing() -> str:
    source = _EXAMPLE.read_text(encoding="utf-8")
    shown = source[source.index("enum {") : source.index("// What follows checks")]
    return f"```c\n{shown.strip()}\n```"


def jobs() -> Table:
    lab.synthesized("vector")
    run = lab.csram("run", str(_EXAMPLE), "--hw", "vector", "--energy", "--tech", lab.TECH)
    rows: list[list[Cell]] = []
    for name, region in run["regions"].items():
        busy = region["activity"]["alu_busy"] + region["activity"]["dma_busy"]
        spent = run["energy"]["regions"][name]["components_uj"]
        each = (spent[part] * 1e6 / busy for part in ("wrapper", "array", "ram"))
        rows.append([f"`{name}`", region["cycles"], busy, *(Number(pj, "{:,.0f}") for pj in each)])
    energies = ("Wrapper, pJ", "Array, pJ", "RAM, pJ")
    return Table(["Job", "Cycles", "Busy cycles", *energies], rows)
