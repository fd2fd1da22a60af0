"""The tables that `csram synth` prints."""

from collections.abc import Callable, Iterator
from dataclasses import astuple

from rich.table import Table

from csram.cli.output import compact_table
from csram.records.synthesis import Change, Design, Synthesis
from csram.synth.published import FPGA_DESIGNS, THESIS, THESIS_SOURCE, THESIS_WITHOUT_ARRAY

_OTHER_PARTS = {
    "array": "array",
    "csram": "whole C-SRAM",
    "core": "core",
    "bus": "bus and RAM logic",
    "ram": "RAM",
}
_NOISE_NOTE = (
    "Noise is the range of a change over {} mappings of the same logic in different orders."
)
_NO_ARRAY_NOTE = "Its other figures include the array: for ours, add --tech sg13g2 --download."


def synthesis_tables(survey: Synthesis) -> Iterator[Table | str]:
    gating = "on" if survey.clock_gating else "off"
    yield f"Technology {survey.tech}, clock {survey.clock_ns:g} ns, clock gating {gating}\n"
    yield _area(survey)
    yield from _area_notes(survey)
    yield _power(survey)
    yield _workloads(survey)
    yield _timing(survey)
    yield from _paths(survey)
    if "thesis" in (survey.published or ()):
        yield from ("", _thesis(survey), f"Published: {THESIS_SOURCE}.")
        if not _has_macros(survey):
            yield _NO_ARRAY_NOTE
    if _first(survey).artix7_estimate:
        yield ""
        yield _fpga(survey)
        yield f"Published: {'; '.join(dict.fromkeys(design.source for design in FPGA_DESIGNS))}."
    yield "\nEach netlist matched its RTL on every cycle of the workloads."
    yield "Power leaves out glitches, wires and the clock tree."
    if survey.remaps:
        yield _NOISE_NOTE.format(1 + survey.remaps)


def _first(survey: Synthesis) -> Design:
    return next(iter(survey.designs.values()))


def _has_macros(survey: Synthesis) -> bool:
    return _first(survey).macros is not None


def _change(survey: Synthesis, key: str) -> Change | None:
    return (survey.changes or {}).get(key)


class _Sheet:
    """A table with a column for each design, then the change."""

    def __init__(self, survey: Synthesis, title: str, digits: int, gate_um2: float = 0) -> None:
        self._survey, self._digits, self._gate_um2 = survey, digits, gate_um2
        compared = len(survey.designs) > 1
        self._changes = ["change", *["noise"] * bool(survey.remaps)] if compared else []
        columns = [*survey.designs, *(f"{name}\nkGE" for name in survey.designs if gate_um2)]
        self.table = compact_table(title, "", *columns, *self._changes)

    def row(
        self,
        label: str,
        value: Callable[[Design], float | None],
        change: Change | None = None,
        relative: bool = True,
    ) -> None:
        values = list(map(value, self._survey.designs.values()))
        cells = [_number(each, self._digits) for each in values]
        cells += [_number(v and v / self._gate_um2 / 1e3, 1) for v in values if self._gate_um2]
        changes = self._change(change, relative) if change else ["", ""]
        self.table.add_row(label, *cells, *changes[: len(self._changes)])

    def _change(self, change: Change, relative: bool) -> list[str]:
        if change.percent is None or not relative:
            return [f"{change.amount:+,.{self._digits}f}", _number(change.noise, self._digits)]
        noise = "-" if change.noise_percent is None else f"{change.noise_percent:.2f}%"
        return [f"{change.percent:+.2f}%", noise]


def _number(value: float | None, digits: int) -> str:
    return "-" if value is None else f"{value:,.{digits}f}"


def _area(survey: Synthesis) -> Table:
    sheet = _Sheet(survey, "Area, um2", 0, survey.gate_equivalent_um2 or 0)

    def part(label: str, name: str) -> None:
        sheet.row(label, lambda design: design.area_um2[name], _change(survey, f"{name}_um2"))

    def block(name: str) -> None:
        change = (survey.block_changes or {}).get(name)
        sheet.row(f"  {name}", lambda design: (design.blocks_um2 or {}).get(name, 0), change)

    designs = reversed(survey.designs.values())
    blocks = dict.fromkeys(name for design in designs for name in design.blocks_um2 or ())
    for label, name in (("ALU", "alu"), ("wrapper, with ALU", "wrapper")):
        part(label, name)
        for each in blocks:
            if each.endswith((" unit", " ALU")) == (name == "alu"):
                block(each)
    for name, label in _OTHER_PARTS.items():
        part(label, name)
    return sheet.table


def _area_notes(survey: Synthesis) -> Iterator[str]:
    if not _has_macros(survey):
        yield f"{survey.tech} has no SRAM macro: no figure here includes the array."
    for name, design in survey.designs.items():
        for macro, count in (design.macros or {}).items():
            share = (design.area_um2["wrapper"] or 0) / (design.area_um2["array"] or 1)
            yield f"{name} has {count} x {macro}; its wrapper is {share:.2%} of them."
    if change := _change(survey, "csram_um2") or _change(survey, "wrapper_um2"):
        first, second = survey.designs
        before = _first(survey).area_um2
        wholes = {"ALU": before["alu"], "wrapper": before["wrapper"], "C-SRAM": before["csram"]}
        shares = (
            f"{change.amount / um2:+.2%} of its {what}" for what, um2 in wholes.items() if um2
        )
        noise = "" if change.noise is None else f" (noise {change.noise:,.0f})"
        yield f"{second} is {first} {change.amount:+,.0f} um2{noise}: {', '.join(shares)}."
    yield ""


def _total_mw(design: Design, workload: str | None, part: str) -> float | None:
    power = getattr((design.workloads or {}).get(workload or ""), f"{part}_mw", None)
    return float(power["total"]) if power else None


def _power(survey: Synthesis) -> Table:
    sheet = _Sheet(survey, f"Power, mW: {(survey.workloads or {})[survey.workload or '']}", 3)

    def row(kind: str) -> None:
        sheet.row(kind, lambda design: (design.power_mw or {})[kind], _change(survey, f"{kind}_mw"))

    for kind in _first(survey).power_mw or ():
        row(kind)
    if _has_macros(survey):
        change = _change(survey, "wrapper_mw")
        sheet.row("  wrapper alone", lambda d: _total_mw(d, survey.workload, "wrapper"), change)
    return sheet.table


def _workloads(survey: Synthesis) -> Table:
    parts = ["wrapper", "array"] if _has_macros(survey) else ["wrapper"]
    columns = [(name, part) for name in survey.designs for part in parts]
    table = compact_table("Total power by workload, mW", "", *map("\n".join, columns))
    for workload, description in (survey.workloads or {}).items():
        totals = [_total_mw(survey.designs[name], workload, part) for name, part in columns]
        if any(totals):
            table.add_row(description, *(_number(total, 3) for total in totals))
    return table


def _timing(survey: Synthesis) -> Table:
    sheet = _Sheet(survey, "Timing, ns", 3)

    def alone(part: str) -> None:
        sheet.row(f"{part} critical path", lambda design: (design.soc_clock_limits_ns or {})[part])

    sheet.row("SoC clock", lambda design: design.soc_clock_ns)
    sheet.row("  with no C-SRAM", lambda design: design.soc_clock_without_csram_ns)
    path, slack = _change(survey, "critical_path_ns"), _change(survey, "slack_ns")
    sheet.row("C-SRAM critical path", lambda design: design.critical_path_ns, path)
    sheet.row(f"  slack at {survey.clock_ns:g} ns", lambda d: d.slack_ns, slack, relative=False)
    for part in list(_first(survey).soc_clock_limits_ns or ())[1:]:
        alone(part)
    return sheet.table


def _paths(survey: Synthesis) -> Iterator[str]:
    for name, design in survey.designs.items():
        for what, path in (("SoC", design.soc_path), ("C-SRAM", design.critical_path)):
            ends = dict(path or {})
            yield f"{name}: the {what}'s critical path runs from {ends['start']} to {ends['end']}."
    soc = _first(survey)
    wires = f"the wire-load model {soc.wire_load}" if soc.wire_load else "no wire load"
    memories = f"{soc.ram_macros} x {soc.ram_macro} as RAM" if soc.ram_macro else "no memories"
    yield f"The SoC is timed whole, with {wires} and {memories}."


def _thesis(survey: Synthesis) -> Table:
    published = (f"published\n{column}" for column in ("before", "after", "change"))
    title = "Beside the thesis, which names no library"
    table = compact_table(title, "", *published, "measured\nchange")
    for key, (label, pair) in THESIS.items():
        if not _has_macros(survey) and key not in THESIS_WITHOUT_ARRAY:
            continue
        # Our slack follows from our choice of clock, so a ratio of slacks would say nothing.
        change = None if key == "slack_ns" else _change(survey, key)
        measured = f"{change.percent:+.2f}%" if change and change.percent is not None else "-"
        figures = (f"{value:,.{0 if value > 100 else 4}f}" for value in astuple(pair))
        table.add_row(label, *figures, f"{pair.percent:+.2f}%", measured)
    return table


def _fpga(survey: Synthesis) -> Table:
    table = compact_table("Artix-7", "", "LUT", "flip-flop", "DSP", "BRAM")

    def row(label: str, *counts: float | None) -> None:
        table.add_row(label, *("-" if count is None else f"{count:,g}" for count in counts))

    for name, design in survey.designs.items():
        for part, used in (design.artix7_estimate or {}).items():
            row(f"synthesis estimate: {name} {part}", *dict(used).values())
    table.add_section()
    for published in FPGA_DESIGNS:
        row(f"published: {published.name}", *astuple(published)[2:])
    return table
