"""The tables of `csram kem` and `csram compare`. Each fits 80 columns."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from csram.cli.energy import cost_tables
from csram.cli.output import compact_table, figure, shown, simulator_title
from csram.records.counts import Counts, Measurement
from csram.records.point import Point, traits
from csram.report.views import workload_of
from csram.sim.result import BUSY_SUFFIX
from csram.synth.run_cost import RegionCost

_CLOCKS_NOTE = "The CORE-V core has a slower clock: add --energy for speed-ups in time.\n"
STALLS = {
    "stall_bank": "ALU for\na bank",
    "stall_hazard": "ALU for\na result",
    "stall_latency": "ALU for a\nslow unit",
    "stall_queue": "ALU for\nan engine",
    "bus_stall": "bus for\nthe C-SRAM",
}


def single_run(point: Point) -> Group:
    subject = f"{point.variant} by {point.impl} on {point.config.name}"
    tables = [_operation_phases(point, unit) for unit in _units(point)]
    rows = [(name, each.energy) for name, each in point.ops.items() if each.energy]
    costs = [cost_tables({"": rows})] if rows else []
    return Group(_heading(subject, point), *tables, *_activity([point]), *_memory([point]), *costs)


def comparison(points: Sequence[Point]) -> Group:
    workload = workload_of(points)
    pieces: list[RenderableType] = [_heading(f"{points[0].variant}, {workload.inputs}", points[0])]
    pieces += _counts(points, "Whole operations", lambda measured: measured)
    if workload.main_phase:
        phase, heading = workload.main_phase
        pieces += _counts(points, heading, lambda measured: measured.phases[phase])
    pieces += [_phases(points, unit) for unit in _units(points[0]) if workload.phases]
    pieces += [*_activity(points), *_memory(points), *_costs(points)]
    if published := workload.beside_published(points):
        pieces += [shown(published), Text(published.note)]
    return Group(*pieces)


def _heading(subject: str, point: Point) -> Text:
    config, workload = point.config, workload_of([point])
    lines = [
        f"{subject}, {config.line_bits}-bit lines in {traits(point)['banks']}.",
        f"Simulated by {simulator_title(point.sim)}; {workload.checked}.",
        *workload.remarks(point),
    ]
    return Text("".join(f"{line}\n" for line in lines))


def _first(point: Point) -> Measurement:
    return next(iter(point.ops.values()))


def _units(point: Point) -> tuple[str, ...]:
    """What the simulator counted, the better measure of time first."""
    return ("instructions",) if _first(point).cycles is None else ("cycles", "instructions")


def _by_operation(table: Table, points: Sequence[Point]) -> Iterator[tuple[str, Point]]:
    """Starts a section for each operation, and yields it with the point of each of its rows."""
    for operation in points[0].ops:
        table.add_row(operation, style="bold")
        for point in points:
            yield operation, point


def _operation_phases(point: Point, unit: str) -> Table:
    table = compact_table(unit.capitalize(), "phase", *point.ops)
    ops = point.ops.values()
    for phase in _first(point).phases:
        table.add_row(phase, *(figure(getattr(each.phases[phase], unit)) for each in ops))
    table.add_row("total", *(figure(getattr(each, unit)) for each in ops), style="bold")
    if unit == "instructions":
        table.add_row("of which C-SRAM", *(figure(each.csram_instructions) for each in ops))
    return table


def _counts(
    points: Sequence[Point], title: str, part: Callable[[Measurement], Counts]
) -> list[Table]:
    """The counts, then the speed-ups in the better of them."""
    units = _units(points[0])
    table = compact_table(title, "", "hardware", *units)
    for operation, point in _by_operation(table, points):
        counts = (figure(getattr(part(point.ops[operation]), unit)) for unit in units)
        table.add_row(f" {point.impl}", point.config.name, *counts)
    gains = f"{title}: speed-ups in {units[0]}"
    return [table, *_gains(points, gains, lambda measured: getattr(part(measured), units[0]))]


def _gains(
    points: Sequence[Point], title: str, cost: Callable[[Measurement], float]
) -> list[Table]:
    by_name = {point.impl: point for point in points}
    baselines = [by_name[name] for name in workload_of(points).baselines(by_name)]
    table = compact_table(title, "", *(f"vs {point.impl}" for point in baselines))
    for operation, point in _by_operation(table, points):
        own, others = cost(point.ops[operation]), (cost(b.ops[operation]) for b in baselines)
        table.add_row(f" {point.impl}", *(f"{n / own:,.2f}x" if own else "-" for n in others))
    return [table] if baselines and len(points) > 1 else []


def _phases(points: Sequence[Point], unit: str) -> Table:
    names = workload_of(points).phases
    table = compact_table(f"{unit.capitalize()} by phase", "", *names)
    for operation, point in _by_operation(table, points):
        phases = point.ops[operation].phases
        table.add_row(f" {point.impl}", *(figure(getattr(phases[name], unit)) for name in names))
    return table


def _activity(points: Sequence[Point]) -> list[Table]:
    """How busy each unit was and what waited for what, in the runs that used the C-SRAM."""
    points = [each for each in points if _first(each).csram_instructions and _first(each).cycles]
    counters = (name for point in points for name in _first(point).activity)
    units = {
        name: name.removesuffix(BUSY_SUFFIX) for name in counters if name.endswith(BUSY_SUFFIX)
    }
    titled = {"Units at work, in % of cycles": units, "Waiting, in % of cycles": STALLS}
    return [_shares(points, title, columns) for title, columns in titled.items() if points]


def _shares(points: Sequence[Point], title: str, columns: Mapping[str, str]) -> Table:
    table = compact_table(title, "", *columns.values())
    for operation, point in _by_operation(table, points):
        total, activity = point.ops[operation].cycles, point.ops[operation].activity
        shares = (
            f"{100 * activity[name] / total:.1f}" if total and name in activity else "-"
            for name in columns
        )
        table.add_row(f" {point.impl}", *shares)
    return table


def _memory(points: Sequence[Point]) -> list[Table]:
    table = compact_table("Memory, in bytes", "", "code", "stack, with its wipe", "C-SRAM")
    for point in points:
        stack = max(each.stack_bytes or 0 for each in point.ops.values()) or None
        table.add_row(point.impl, *map(figure, (point.code_bytes, stack, point.csram_bytes)))
    return [table] if points[0].code_bytes else []


def _costs(points: Sequence[Point]) -> list[RenderableType]:
    if not _first(points[0]).energy:
        clocks_differ = len({point.config.to_json()["corev"] for point in points}) > 1
        return [Text(_CLOCKS_NOTE)] if clocks_differ else []

    def energy(measured: Measurement) -> RegionCost:
        assert measured.energy
        return measured.energy

    sections = {op: [(each.impl, energy(each.ops[op])) for each in points] for op in points[0].ops}
    return [
        cost_tables(sections),
        Text(),
        *_gains(points, "Speed-ups in time", lambda measured: energy(measured).time_us),
        *_gains(points, "Times less energy", lambda measured: energy(measured).total_uj),
    ]
