"""The thesis's system: FrodoKEM-640-SHAKE on the CPU, and with the thesis's C-SRAM."""

from collections.abc import Callable

from csram.frodo.cases import Operation
from csram.frodo.published import THESIS
from csram.frodo.runs import PHASES
from csram.report.results import Counts, Measurement, Run
from csram.report.table import Cell, Number, Table
from scripts.figures.lab import Lab, grid

_BASELINES = ("ref", "opt")


def _runs(lab: Lab) -> dict[str, Run]:
    results = lab.sweep(grid(*_BASELINES, "nmc", "nmc-add", "nmc-opt"))
    return {run.impl: run for run in results.runs}


def _speed_ups(lab: Lab, part: Callable[[Measurement], Counts]) -> Table:
    runs = _runs(lab)
    keygen = {name: part(run.ops[Operation.KEYGEN]).cycles or 0 for name, run in runs.items()}
    rows: list[list[Cell]] = [
        [
            *(f"`{name}`", f"`{run.config.name}`"),
            *(part(measured).cycles for measured in run.ops.values()),
            *(Number(keygen[baseline] / keygen[name], "{:.2f}x") for baseline in _BASELINES),
        ]
        for name, run in runs.items()
    ]
    columns = ["Implementation", "Hardware", *map(str.title, Operation)]
    return Table([*columns, "Keygen vs `ref`", "vs `opt`"], rows)


def operations(lab: Lab) -> Table:
    return _speed_ups(lab, lambda measured: measured)


def products(lab: Lab) -> Table:
    return _speed_ups(lab, lambda measured: measured.phases["matmul"])


def other_phases(lab: Lab) -> Table:
    runs, phases = _runs(lab), [phase for phase in PHASES if phase != "matmul"]
    rows: list[list[Cell]] = [
        [f"`{name}`", operation, *(measured.phases[phase].cycles for phase in phases)]
        for name in ("opt", "nmc-opt")
        for operation, measured in runs[name].ops.items()
    ]
    return Table(["Implementation", "Operation", *(f"`{phase}`" for phase in phases)], rows)


def memory(lab: Lab) -> Table:
    def stack(run: Run) -> int:
        return max(measured.stack_bytes or 0 for measured in run.ops.values())

    rows: list[list[Cell]] = [
        [f"`{name}`", run.code_bytes, stack(run), run.csram_bytes]
        for name, run in _runs(lab).items()
    ]
    return Table(["Implementation", "Code", "Peak stack", "C-SRAM"], rows)


def beside_the_thesis(lab: Lab) -> Table:
    def gap(ours: int | None, theirs: int, form: str = "{:+.1%}") -> Number:
        return Number(ours and ours / theirs - 1, form)

    runs = _runs(lab)
    rows: list[list[Cell]] = []
    for thesis, names in zip(THESIS, (["ref"], ["nmc", "nmc-add"]), strict=True):
        figures = (thesis.matmul_cycles, thesis.matmul_instructions, thesis.total_cycles)
        rows.append([f"thesis, {thesis.design}", "published", *figures])
        for name in names:
            keygen = runs[name].ops[Operation.KEYGEN]
            matmul = keygen.phases["matmul"]
            with_count = f"{matmul.instructions:,} ({{:+.1%}})"
            gaps = (
                gap(matmul.cycles, thesis.matmul_cycles),
                gap(matmul.instructions, thesis.matmul_instructions, with_count),
                gap(keygen.cycles, thesis.total_cycles),
            )
            rows.append([f"`{name}`", "measured", *gaps])
    columns = ["Design", "Figures", "`matmul` cycles", "`matmul` instructions", "Keygen cycles"]
    return Table(columns, rows)
