"""The thesis's system: FrodoKEM-640-SHAKE on the CPU, and with the thesis's C-SRAM."""

from collections.abc import Callable
from dataclasses import replace

from csram.build.program import Segment
from csram.config import load_config
from csram.records.counts import Counts, Measurement
from csram.records.point import Point
from csram.sim.run import simulate
from csram.support.table import Cell, Number, Table
from csram.workloads.frodo.firmware import PHASES, Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.published import THESIS
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from csram.workloads.kem.cases import Operation, make_cases
from csram.workloads.kem.kat import record_coins
from csram.workloads.kem.runs import check_result, make_job
from scripts.figures import lab, ladder

_BASELINES = ("ref", "opt")
_RETURN = (0x00008067).to_bytes(4, "little")


def _runs() -> dict[str, Point]:
    return {name: ladder.run(name) for name in (*_BASELINES, "nmc", "nmc-add", "nmc-opt")}


def _speed_ups(part: Callable[[Measurement], Counts]) -> Table:
    runs = _runs()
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


def operations() -> Table:
    return _speed_ups(lambda measured: measured)


def products() -> Table:
    return _speed_ups(lambda measured: measured.phases["matmul"])


def other_phases() -> Table:
    runs, phases = _runs(), [phase for phase in PHASES if phase != "matmul"]
    rows: list[list[Cell]] = [
        [f"`{name}`", operation, *(measured.phases[phase].cycles for phase in phases)]
        for name in ("opt", "nmc-opt")
        for operation, measured in runs[name].ops.items()
    ]
    return Table(["Implementation", "Operation", *(f"`{phase}`" for phase in phases)], rows)


@lab.measurement
def _stack_of_calls(name: str) -> int:
    """The wipe overwrites the evidence, so this run has a return at the start of its function."""
    implementation = find_implementation(name)
    target = Target(DEFAULT_VARIANT, implementation, load_config(implementation.default_hw))
    depths = []
    for case in make_cases(FRODO, DEFAULT_VARIANT, record_coins(DEFAULT_VARIANT)):
        job = make_job(target, case, "fast")
        wipe = job.program.symbols["frodo_wipe_stack_and_registers"].address
        patch = Segment(wipe, _RETURN, len(_RETURN), wipe)
        job = replace(job, program=replace(job.program, segments=(*job.program.segments, patch)))
        depths.append(check_result(target, case, job, simulate(job)).stack_bytes or 0)
    return max(depths)


def memory() -> Table:
    def stack(run: Point) -> int:
        return max(measured.stack_bytes or 0 for measured in run.ops.values())

    rows: list[list[Cell]] = [
        [f"`{name}`", run.code_bytes, _stack_of_calls(name), stack(run), run.csram_bytes]
        for name, run in _runs().items()
    ]
    return Table(["Implementation", "Code", "Stack of the calls", "With its wipe", "C-SRAM"], rows)


def beside_the_thesis() -> Table:
    def gap(ours: int | None, theirs: int, form: str = "{:+.1%}") -> Number:
        return Number(ours and ours / theirs - 1, form)

    runs = _runs()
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
