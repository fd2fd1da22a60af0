"""The standard cells of a Liberty file: logic, area, capacitance and energy tables.

Everything is converted to um2, ns, pF, pJ and mW.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

import numpy as np
from liberty.boolean_functions import parse_boolean_function
from liberty.parser import parse_liberty
from numpy.typing import NDArray

from csram.support.errors import InputError
from csram.support.inputs import Limit, one_line, read_input

Group = Any  # a liberty.types.Group
Logic = Any  # a sympy Boolean expression over pin names
Floats = NDArray[np.float64]

_PREFIXES = {"": 1.0, "m": 1e-3, "u": 1e-6, "n": 1e-9, "p": 1e-12, "f": 1e-15}
_LOAD_AXIS = "total_output_net_capacitance"


@dataclass(frozen=True)
class Table:
    """A quantity by input slew (rows) and output load (columns)."""

    slews_ns: Floats
    loads_pf: Floats
    values: Floats

    def at(self, slew_ns: Floats, load_pf: Floats) -> Floats:
        """Interpolate; outside the table, take the nearest edge."""
        by_slew, by_load = _weights(self.slews_ns, slew_ns), _weights(self.loads_pf, load_pf)
        return np.asarray(((by_slew @ self.values) * by_load).sum(axis=1))


@dataclass(frozen=True)
class Energy:
    """What one edge of a pin dissipates inside the cell."""

    cause: str | None  # for an output, the input whose change moved it
    when: Logic | None
    rise_pj: Table | None
    fall_pj: Table | None


@dataclass(frozen=True)
class Pin:
    capacitance_pf: float
    function: Logic | None
    energies: tuple[Energy, ...]
    slews: tuple[tuple[str, Table], ...]  # for an output: an input, and the slew that it causes


@dataclass(frozen=True)
class FlipFlop:
    state: str  # the names by which output functions know the stored bit and its inverse
    inverse: str
    clock: Logic
    next_state: Logic
    clear: Logic | None
    preset: Logic | None


@dataclass(frozen=True)
class ClockGate:
    enable: str
    clock: str
    output: str


@dataclass(frozen=True)
class Cell:
    name: str
    area_um2: float
    leakage_mw: float
    inputs: Mapping[str, Pin]
    outputs: Mapping[str, Pin]
    flip_flop: FlipFlop | None
    clock_gate: ClockGate | None


class Library:
    """One Liberty file. Cells are converted on request, so unused ones cannot get in the way."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file = TextIOWrapper(BytesIO(read_input(path, Limit.LIBERTY)), "utf-8-sig", "replace")
        try:
            self._root: Group = parse_liberty(file.read())
        except Exception as error:  # the parser's own errors share no base class
            raise InputError(f"{path} is not a Liberty file: {one_line(error)}") from error
        self.groups: dict[str, Group] = {
            text(group.args[0]): group for group in self._root.get_groups("cell")
        }
        self._cells: dict[str, Cell] = {}
        count, unit = self._required("capacitive_load_unit")
        self._pf = _in_si(f"{count}{text(unit)}") * 1e12
        self._ns = _in_si(self._required("time_unit")) * 1e9
        self._mw = _in_si(self._required("leakage_power_unit")) * 1e3
        volt = _in_si(self._required("voltage_unit"))
        self._pj = self._pf * volt**2
        self.voltage = float(self._required("nom_voltage")) * volt

    def group(self, name: str) -> Group:
        if name not in self.groups:
            raise InputError(f"{self.path} has no cell {name}")
        return self.groups[name]

    def cell(self, name: str) -> Cell:
        if name not in self._cells:
            self._cells[name] = self._read_cell(name, self.group(name))
        return self._cells[name]

    def wire_load(self, name: str | None = None) -> str | None:
        """The wire-load model of this name, or else the library's default, if it has one."""
        models = [text(group.args[0]) for group in self._root.get_groups("wire_load")]
        if name is None:
            return text(self._root.get("default_wire_load", "")) or None
        if name not in models:
            known = ", ".join(models) or "none"
            raise InputError(f"{self.path} has no wire-load model {name}: it has {known}")
        return name

    def leakage_mw(self, cell: Group) -> float:
        return float(cell.get("cell_leakage_power", 0)) * self._mw

    def pin(self, group: Group) -> Pin:
        function = group.get("function") or group.get("state_function")
        return Pin(
            capacitance_pf=float(group.get("capacitance", 0)) * self._pf,
            function=_logic(function),
            energies=tuple(self._energy(entry) for entry in group.get_groups("internal_power")),
            slews=tuple(
                (text(arc["related_pin"]), self._table(table, self._ns))
                for arc in group.get_groups("timing")
                for table in arc.get_groups("rise_transition") + arc.get_groups("fall_transition")
            ),
        )

    def delay_ns(self, output: Group) -> float:
        """From the slowest of an output's arcs, at the tables' sharpest slew and lightest load."""
        arcs = output.get_groups("timing")
        tables = [
            t for arc in arcs for t in arc.groups if t.group_name in ("cell_rise", "cell_fall")
        ]
        return max(float(self._table(table, self._ns).values[0, 0]) for table in tables)

    def _required(self, attribute: str) -> Any:
        if attribute not in self._root:
            raise InputError(f"{self.path} does not state its {attribute}")
        return self._root[attribute]

    def _read_cell(self, name: str, group: Group) -> Cell:
        def pins(direction: str) -> dict[str, Pin]:
            return {
                text(pin.args[0]): self.pin(pin)
                for pin in group.get_groups("pin")
                if text(pin["direction"]) == direction
            }

        return Cell(
            name=name,
            area_um2=float(group.get("area", 0)),
            leakage_mw=self.leakage_mw(group),
            inputs=pins("input"),
            outputs=pins("output"),
            flip_flop=next(map(_flip_flop, group.get_groups("ff")), None),
            clock_gate=_clock_gate(group),
        )

    def _energy(self, group: Group) -> Energy:
        def table(edge: str) -> Table | None:
            found = group.get_groups(edge) or group.get_groups("power")
            return self._table(found[0], self._pj) if found else None

        cause = group.get("related_pin")
        return Energy(
            cause=text(cause) if cause else None,
            when=_logic(group.get("when")),
            rise_pj=table("rise_power"),
            fall_pj=table("fall_power"),
        )

    def _table(self, group: Group, scale: float) -> Table:
        """Read a table of zero, one or two axes, in whichever order its template gives them."""
        templates = [
            template
            for template in self._root.groups
            if template.group_name.endswith("_template")
            and text(template.args[0]) == text(group.args[0])
        ]
        axes = {}
        for template in templates[:1]:
            for number in (1, 2):
                if variable := template.get(f"variable_{number}"):
                    holder = group if f"index_{number}" in group else template
                    axes[text(variable) == _LOAD_AXIS] = holder.get_array(f"index_{number}").ravel()
        slews, loads = axes.get(False, np.zeros(1)), axes.get(True, np.zeros(1))
        values = np.array(re.findall(r"[-+.\deE]+", " ".join(map(text, group["values"]))), float)
        if next(iter(axes), False):
            values = values.reshape(len(loads), len(slews)).T
        values = values.reshape(len(slews), len(loads))
        return Table(slews * self._ns, loads * self._pf, values * scale)


def load_library(path: Path) -> Library:
    """Parsed once, until the file is edited."""
    return _parsed(path, path.stat().st_mtime_ns)


@cache
def _parsed(path: Path, _modified_ns: int) -> Library:
    return Library(path)


def text(value: object) -> str:
    """A Liberty value without its optional quotes."""
    return str(value).strip('"')


def _in_si(quantity: object) -> float:
    match = re.fullmatch(r"([\d.]+)\s*([munpf]?)[a-z]", text(quantity).lower())
    if not match:
        raise InputError(f"cannot read the Liberty unit {quantity}")
    return float(match[1]) * _PREFIXES[match[2]]


_parse_logic = cache(parse_boolean_function)


def _logic(source: object | None) -> Logic | None:
    return None if source is None else _parse_logic(text(source))


def _flip_flop(group: Group) -> FlipFlop:
    return FlipFlop(
        state=text(group.args[0]),
        inverse=text(group.args[1]),
        clock=_logic(group["clocked_on"]),
        next_state=_logic(group["next_state"]),
        clear=_logic(group.get("clear")),
        preset=_logic(group.get("preset")),
    )


def _clock_gate(cell: Group) -> ClockGate | None:
    if text(cell.get("clock_gating_integrated_cell")) != "latch_posedge":
        return None
    pins = cell.get_groups("pin")
    enable, clock, output = (
        next(text(pin.args[0]) for pin in pins if f"clock_gate_{role}_pin" in pin)
        for role in ("enable", "clock", "out")
    )
    return ClockGate(enable, clock, output)


def _weights(axis: Floats, points: Floats) -> Floats:
    """For each point, the share that each of the axis's entries has in interpolating it."""
    return np.stack([np.interp(points, axis, row) for row in np.eye(len(axis))], axis=1)
