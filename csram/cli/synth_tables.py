"""The tables that `csram synth` prints."""

from collections.abc import Iterator
from dataclasses import astuple

from rich.table import Table

from csram.cli.output import console, figure_table
from csram.synth.cost import Cost, gate_equivalent_um2
from csram.synth.published import FPGA_DESIGNS, THESIS, THESIS_SOURCE, THESIS_WITHOUT_ARRAY
from csram.synth.survey import Change, Metric, Survey
from csram.synth.workloads import WORKLOADS

_NOISE_NOTE = (
    "Noise is the range of a change over {} mappings of the same logic in different orders."
)
_NO_ARRAY_NOTE = "Its other figures include the array: for ours, add --tech sg13g2 --download."


def print_survey(survey: Survey) -> None:
    out = console()
    for piece in _pieces(survey):
        out.print(piece)


def _pieces(survey: Survey) -> Iterator[Table | str]:
    technology = survey.flow.technology
    gating = "on" if survey.flow.clock_gate else "off"
    yield f"Technology {technology.name}, clock {survey.clock_ns:g} ns, clock gating {gating}\n"
    yield _area(survey)
    yield from _area_notes(survey)
    yield _power(survey)
    yield _workloads(survey)
    yield _timing(survey)
    yield from _paths(survey)
    if survey.repeats_thesis:
        yield from ("", _thesis(survey), f"Published: {THESIS_SOURCE}.")
        if not technology.macros:
            yield _NO_ARRAY_NOTE
    first = next(iter(survey.designs.values()))
    if first.fpga:
        yield ""
        yield _fpga(survey)
        yield f"Published: {'; '.join(dict.fromkeys(design.source for design in FPGA_DESIGNS))}."
    yield "\nEach netlist matched its RTL on every cycle of the workloads."
    yield "Power leaves out glitches, wires and the clock tree."
    if first.remaps:
        yield _NOISE_NOTE.format(1 + len(first.remaps))


class _Sheet:
    """A table with a column for each design, then the change."""

    def __init__(self, survey: Survey, title: str, digits: int, gate_um2: float = 0) -> None:
        self._survey, self._digits, self._gate_um2 = survey, digits, gate_um2
        remapped = any(priced.remaps for priced in survey.designs.values())
        self._changes = ["change", *["noise"] * remapped] if len(survey.designs) > 1 else []
        columns = [*survey.designs, *(f"{name}\nkGE" for name in survey.designs if gate_um2)]
        columns += self._changes
        self.table = _table(title, *columns)

    def measured(self, label: str, key: str) -> None:
        self.of_cost(label, self._survey.metrics[key], key)

    def of_cost(self, label: str, metric: Metric, key: str = "") -> None:
        values = [metric(priced.cost) for priced in self._survey.designs.values()]
        self.row(label, values, self._survey.change(metric), key)

    def row(
        self, label: str, values: list[float | None], change: Change | None = None, key: str = ""
    ) -> None:
        cells = [_number(value, self._digits) for value in values]
        cells += [_number(v and v / self._gate_um2 / 1e3, 1) for v in values if self._gate_um2]
        changes = self._change(change, relative=key != "slack_ns") if change else ["", ""]
        cells += changes[: len(self._changes)]
        self.table.add_row(label, *cells)

    def _change(self, change: Change, relative: bool) -> list[str]:
        if change.percent is None or not relative:
            return [f"{change.amount:+,.{self._digits}f}", _number(change.noise, self._digits)]
        noise = "-" if change.noise_percent is None else f"{change.noise_percent:.2f}%"
        return [f"{change.percent:+.2f}%", noise]


def _table(title: str, *columns: str) -> Table:
    table = figure_table("", *columns, title=title)
    table.collapse_padding = True
    table.min_width = len(title)
    return table


def _number(value: float | None, digits: int) -> str:
    return "-" if value is None else f"{value:,.{digits}f}"


def _area(survey: Survey) -> Table:
    sheet = _Sheet(survey, "Area, um2", 0, gate_equivalent_um2(survey.flow.technology))
    designs = list(survey.designs.values())
    blocks = list(dict.fromkeys(name for p in reversed(designs) for name in p.cost.blocks_um2))
    in_alu = [name for name in blocks if name.endswith((" unit", " ALU"))]

    def block_rows(names: list[str]) -> None:
        for name in names:

            def area(cost: Cost, name: str = name) -> float:
                return cost.blocks_um2.get(name, 0)

            sheet.of_cost(f"  {name}", area)

    sheet.measured("ALU", "alu_um2")
    block_rows(in_alu)
    sheet.measured("wrapper, with ALU", "wrapper_um2")
    block_rows([name for name in blocks if name not in in_alu])
    sheet.measured("array", "array_um2")
    sheet.measured("whole C-SRAM", "csram_um2")
    sheet.row("core", [priced.soc.core_um2 for priced in designs])
    sheet.row("bus and RAM logic", [priced.soc.bus_um2 for priced in designs])
    sheet.row("RAM", [p.soc.ram.area_um2 if p.soc.ram else None for p in designs])
    return sheet.table


def _area_notes(survey: Survey) -> Iterator[str]:
    costs = {name: priced.cost for name, priced in survey.designs.items()}
    if not survey.flow.technology.macros:
        yield f"{survey.flow.technology.name} has no SRAM macro: no figure here includes the array."
    for name, cost in costs.items():
        if cost.bank and cost.array_um2:
            share = f"its wrapper is {cost.wrapper_um2 / cost.array_um2:.2%} of them"
            macros = f"{cost.bank.count * cost.config.banks} x {cost.bank.macro.name}"
            yield f"{name} has {macros}; {share}."
    if change := survey.change(lambda cost: cost.csram_um2 or cost.wrapper_um2):
        (first, before), (second, _) = costs.items()
        wholes = {"ALU": before.alu_um2, "wrapper": before.wrapper_um2, "C-SRAM": before.csram_um2}
        shares = (
            f"{change.amount / um2:+.2%} of its {what}" for what, um2 in wholes.items() if um2
        )
        noise = "" if change.noise is None else f" (noise {change.noise:,.0f})"
        yield f"{second} is {first} {change.amount:+,.0f} um2{noise}: {', '.join(shares)}."
    yield ""


def _power(survey: Survey) -> Table:
    sheet = _Sheet(survey, f"Power, mW: {WORKLOADS[survey.workload]}", 3)
    for kind in ("internal", "switching", "leakage", "total"):
        sheet.measured(kind, f"{kind}_mw")
    if survey.flow.technology.macros:
        sheet.measured("  wrapper alone", "wrapper_mw")
    return sheet.table


def _workloads(survey: Survey) -> Table:
    parts = ["wrapper", "array"] if survey.flow.technology.macros else ["wrapper"]
    columns = [(name, part) for name in survey.designs for part in parts]
    table = _table("Total power by workload, mW", *map("\n".join, columns))
    for workload, description in WORKLOADS.items():
        drains = [
            getattr(survey.designs[name].cost.workloads.get(workload), part, None)
            for name, part in columns
        ]
        if any(drains):
            totals = (drain and drain.at(survey.clock_ns).total_mw for drain in drains)
            table.add_row(description, *(_number(total, 3) for total in totals))
    return table


def _timing(survey: Survey) -> Table:
    sheet = _Sheet(survey, "Timing, ns", 3)
    socs = [priced.soc for priced in survey.designs.values()]
    sheet.row("SoC clock", [soc.clock_ns for soc in socs])
    sheet.row("  with no C-SRAM", [soc.clock_without_csram_ns for soc in socs])
    sheet.measured("C-SRAM critical path", "critical_path_ns")
    sheet.measured(f"  slack at {survey.clock_ns:g} ns", "slack_ns")
    for part in list(socs[0].clock_limits_ns)[1:]:
        sheet.row(f"{part} critical path", [soc.clock_limits_ns[part] for soc in socs])
    return sheet.table


def _paths(survey: Survey) -> Iterator[str]:
    for name, priced in survey.designs.items():
        for what, path in (
            ("SoC", priced.soc.critical_path),
            ("C-SRAM", priced.cost.critical_path),
        ):
            yield f"{name}: the {what}'s critical path runs from {path.start} to {path.end}."
    soc = next(iter(survey.designs.values())).soc
    wires = f"the wire-load model {soc.wire_load}" if soc.wire_load else "no wire load"
    memories = f"{soc.ram.macros} x {soc.ram.macro.name} as RAM" if soc.ram else "no memories"
    yield f"The SoC is timed whole, with {wires} and {memories}."


def _thesis(survey: Survey) -> Table:
    published = (f"published\n{column}" for column in ("before", "after", "change"))
    table = _table("Beside the thesis, which names no library", *published, "measured\nchange")
    for key, (label, pair) in THESIS.items():
        if not survey.flow.technology.macros and key not in THESIS_WITHOUT_ARRAY:
            continue
        # Our slack follows from our choice of clock, so a ratio of slacks would say nothing.
        change = None if key == "slack_ns" else survey.change(survey.metrics[key])
        measured = f"{change.percent:+.2f}%" if change and change.percent is not None else "-"
        figures = (f"{value:,.{0 if value > 100 else 4}f}" for value in astuple(pair))
        table.add_row(label, *figures, f"{pair.percent:+.2f}%", measured)
    return table


def _fpga(survey: Survey) -> Table:
    table = _table("Artix-7", "LUT", "flip-flop", "DSP", "BRAM")

    def row(label: str, counts: tuple[float | None, ...]) -> None:
        table.add_row(label, *("-" if count is None else f"{count:,g}" for count in counts))

    for name, priced in survey.designs.items():
        for part, used in priced.fpga.items():
            row(f"synthesis estimate: {name} {part}", astuple(used))
    table.add_section()
    for design in FPGA_DESIGNS:
        row(f"published: {design.name}", astuple(design)[2:])
    return table
