"""The tables of `csram kem` and `csram compare`. Each fits 80 columns."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from csram.cli.energy import Row, cost_tables
from csram.cli.output import figure, figure_table
from csram.frodo import published
from csram.frodo.cases import Operation
from csram.frodo.implementations import baselines_among
from csram.frodo.runs import PHASES, REGION, KemRun, OperationRun
from csram.sim.result import Counts

_CLOCKS_NOTE = "The CORE-V core has a slower clock: add --energy for speed-ups in time.\n"
BUSY_SUFFIX = "_busy"
STALLS = {
    "stall_bank": "ALU for\na bank",
    "stall_hazard": "ALU for\na result",
    "stall_latency": "ALU for a\nslow unit",
    "stall_queue": "ALU for\nan engine",
    "bus_stall": "bus for\nthe C-SRAM",
}


def single_run(run: KemRun) -> Group:
    target = run.target
    subject = f"{target.variant.name} by {run.name} on {target.config.name}"
    tables = [_operation_phases(run, unit) for unit in _units(run)]
    secrets = [
        Text(f"ss of {operation}: {result.outputs['ss'].hex().upper()}")
        for operation, result in run.operations.items()
        if "ss" in result.outputs
    ]
    return Group(_heading(subject, run), *tables, *_activity([run]), _memory([run]), *secrets)


def comparison(runs: Sequence[KemRun]) -> Group:
    return Group(
        _heading(f"{runs[0].target.variant.name}, known-answer record 0", runs[0]),
        *_counts(runs, "Whole operations", lambda result: result.region),
        *_counts(runs, "Matrix products alone", lambda result: result.phase("matmul")),
        *(_phases(runs, unit) for unit in _units(runs[0])),
        *_activity(runs),
        _memory(runs),
        *_costs(runs),
        *_beside_the_thesis(runs),
    )


def _heading(subject: str, run: KemRun) -> Text:
    config = run.target.config
    banks = f"{config.banks} bank{'s' * (config.banks > 1)}"
    protection = run.target.protection
    return Text(
        f"{subject}, {config.line_bits}-bit lines in {banks}.\n"
        f"Simulated by {run.sim.capitalize()}; every output matches the numpy model.\n"
        + (f"{protection.summary}\n" if protection else "")
    )


def _units(run: KemRun) -> tuple[str, ...]:
    """What the simulator counted, the better measure of time first."""
    return ("instructions",) if run.first.region.cycles is None else ("cycles", "instructions")


def _table(title: str, label: str, *columns: str) -> Table:
    table = figure_table(label, *columns, title=title)
    table.collapse_padding = True
    table.min_width = len(title)
    return table


def _by_operation(table: Table, runs: Sequence[KemRun]) -> Iterator[tuple[str, OperationRun]]:
    """Starts a section for each operation, and yields a label and a result for each of its rows."""
    for operation in runs[0].operations:
        table.add_row(operation, style="bold")
        for run in runs:
            yield f" {run.name}", run.operations[operation]


def _operation_phases(run: KemRun, unit: str) -> Table:
    table = _table(unit.capitalize(), "phase", *run.operations)
    results = run.operations.values()
    for phase in PHASES:
        table.add_row(phase, *(figure(getattr(each.phase(phase), unit)) for each in results))
    table.add_row("total", *(figure(getattr(each.region, unit)) for each in results), style="bold")
    if unit == "instructions":
        issued = (figure(each.region.csram_instructions) for each in results)
        table.add_row("of which C-SRAM", *issued)
    return table


def _counts(
    runs: Sequence[KemRun], title: str, part: Callable[[OperationRun], Counts]
) -> list[Table]:
    """The counts, then the speed-ups in the better of them."""
    units = _units(runs[0])
    table = _table(title, "", "hardware", *units)
    for label, result in _by_operation(table, runs):
        counts = (figure(getattr(part(result), unit)) for unit in units)
        table.add_row(label, result.target.config.name, *counts)
    gains = f"{title}: speed-ups in {units[0]}"
    return [table, *_gains(runs, gains, lambda result: getattr(part(result), units[0]))]


def _gains(
    runs: Sequence[KemRun], title: str, cost: Callable[[OperationRun], float]
) -> list[Table]:
    by_name = {run.name: run for run in runs}
    baselines = [by_name[name] for name in baselines_among(by_name)]
    table = _table(title, "", *(f"vs {run.name}" for run in baselines))
    for label, result in _by_operation(table, runs):
        others = (cost(run.operations[result.operation]) for run in baselines)
        own = cost(result)
        table.add_row(label, *(f"{other / own:,.2f}x" if own else "-" for other in others))
    return [table] if baselines and len(runs) > 1 else []


def _phases(runs: Sequence[KemRun], unit: str) -> Table:
    table = _table(f"{unit.capitalize()} by phase", "", *PHASES)
    for label, result in _by_operation(table, runs):
        table.add_row(label, *(figure(getattr(result.phase(name), unit)) for name in PHASES))
    return table


def _activity(runs: Sequence[KemRun]) -> list[Table]:
    """How busy each unit was and what waited for what, in the runs that used the C-SRAM."""
    runs = [run for run in runs if run.first.region.csram_instructions and run.first.region.cycles]
    counters = (name for run in runs for name in run.first.region.activity)
    units = {
        name: name.removesuffix(BUSY_SUFFIX) for name in counters if name.endswith(BUSY_SUFFIX)
    }
    titled = {"Units at work, in % of cycles": units, "Waiting, in % of cycles": STALLS}
    return [_shares(runs, title, columns) for title, columns in titled.items() if runs]


def _shares(runs: Sequence[KemRun], title: str, columns: Mapping[str, str]) -> Table:
    table = _table(title, "", *columns.values())
    for label, result in _by_operation(table, runs):
        total, activity = result.region.cycles, result.region.activity
        shares = (
            f"{100 * activity[name] / total:.1f}" if total and name in activity else "-"
            for name in columns
        )
        table.add_row(label, *shares)
    return table


def _memory(runs: Sequence[KemRun]) -> Table:
    table = _table("Memory, in bytes", "", "code", "peak stack", "C-SRAM")
    for run in runs:
        stack = max(result.stack_bytes or 0 for result in run.operations.values()) or None
        table.add_row(run.name, *map(figure, (run.first.code_bytes, stack, run.first.csram_bytes)))
    return table


def _costs(runs: Sequence[KemRun]) -> list[RenderableType]:
    if not runs[0].first.cost:
        clocks_differ = len({run.target.config.corev for run in runs}) > 1
        return [Text(_CLOCKS_NOTE)] if clocks_differ else []

    def row(result: OperationRun) -> Row:
        assert result.cost
        return result.target.implementation.name, result.cost, result.cost.regions[REGION]

    sections = {str(op): [row(run.operations[op]) for run in runs] for op in runs[0].operations}
    return [
        cost_tables(sections),
        Text(),
        *_gains(runs, "Speed-ups in time", lambda result: row(result)[2].time_us),
        *_gains(runs, "Times less energy", lambda result: row(result)[2].total_uj),
    ]


def _beside_the_thesis(runs: Sequence[KemRun]) -> list[RenderableType]:
    """Only key generation at n = 640 with SHAKE has published figures."""
    variant, operations = runs[0].target.variant, runs[0].operations
    if variant.name not in published.VARIANT_NAMES or Operation.KEYGEN not in operations:
        return []
    columns = ("figures", "matmul\ncycles", "matmul\ninstructions", "keygen\ncycles")
    table = _table("Key generation beside the thesis", "", *columns)
    for entry in published.THESIS:
        figures = (entry.matmul_cycles, entry.matmul_instructions, entry.total_cycles)
        table.add_row(f"thesis, {entry.design}", "published", *map(figure, figures), style="italic")
    table.add_section()
    for run in runs:
        keygen = run.operations[Operation.KEYGEN]
        matmul = keygen.phase("matmul")
        measured = (matmul.cycles, matmul.instructions, keygen.region.cycles)
        table.add_row(run.name, "measured", *map(figure, measured))
    return [table, Text(f"Published: {published.SOURCE}.")]
