"""Prices a netlist's toggles from its Liberty tables.

Switching energy is C V^2 / 2 for each edge on each cell input. Internal energy is, for an output's
edge, the table of the input that moved it (the mean, if several did), and for an input's edge the
pin's own table, which in a combinational cell counts only when no output moves. A table with a
`when` condition comes before one without. Wires, the clock tree and glitches are left out.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from csram.synth.cells import Energy, Floats, Table
from csram.synth.gatesim import NetValues, Words, evaluate, pin_values
from csram.synth.netlist import Instances, Netlist

# The slew of the ideal clock and of the design's inputs.
IDEAL_SLEW_NS = 0.1
# A cell's output slew depends little on its input's, so a few sweeps settle every net.
_SLEW_SWEEPS = 4


@dataclass(frozen=True)
class DynamicEnergy:
    """Sums over each word of windows."""

    internal_pj: Floats
    switching_pj: Floats


@dataclass(frozen=True)
class _Edges:
    """The rising or the falling edges of a cell's pins, and the pin values that they meet."""

    rising: bool
    on: Mapping[str, Words]
    pins: Mapping[str, Words]


class PowerModel:
    def __init__(self, netlist: Netlist) -> None:
        self._netlist = netlist
        self.leakage_mw = sum(group.cell.leakage_mw * len(group) for group in netlist.instances)
        self._is_clock = np.zeros(netlist.net_count, bool)
        self._is_clock[netlist.clock] = True
        self._load_pf = np.zeros(netlist.net_count)
        for group in netlist.instances:
            for name, pin in group.cell.inputs.items():
                np.add.at(self._load_pf, group.nets[name], pin.capacitance_pf)
            if gate := group.cell.clock_gate:
                self._is_clock[group.nets[gate.output]] = True
        self._slew_ns = np.full(netlist.net_count, IDEAL_SLEW_NS)
        for _ in range(_SLEW_SWEEPS):
            self._sweep_slews()
        self._prices: dict[tuple[int, str], Floats] = {}

    def dynamic_energy(self, values: NetValues) -> DynamicEnergy:
        """The energy of going from each window's first cycle to its second."""
        is_clock = self._is_clock[:, None]
        rises = np.where(is_clock, values.before, ~values.before & values.after) & values.valid
        falls = np.where(is_clock, values.before, values.before & ~values.after) & values.valid
        edges = np.bitwise_count(rises) + np.bitwise_count(falls)
        switching = self._netlist.voltage**2 / 2 * np.einsum("n,nw->w", self._load_pf, edges)
        # Data moves just after the clock's edge, so it finds a clock high if that clock pulsed.
        settled = np.where(is_clock, values.before, values.after)
        internal = np.zeros(len(values.valid))
        for group in self._netlist.instances:
            before, after = pin_values(group, values.before), pin_values(group, settled)
            moved = pin_values(group, rises), pin_values(group, falls)
            toggled = {pin: moved[0][pin] | moved[1][pin] for pin in group.nets}
            for rising, on in zip((True, False), moved, strict=True):
                for name in group.cell.inputs:
                    meets_old = rising and self._is_clock[group.nets[name][0]]
                    edge = _Edges(rising, on, before if meets_old else after)
                    internal += self._input_energy(group, name, edge, toggled)
                for name in group.cell.outputs:
                    internal += self._output_energy(group, name, _Edges(rising, on, after), toggled)
        return DynamicEnergy(internal, switching)

    def _sweep_slews(self) -> None:
        for group in self._netlist.instances:
            for name, pin in group.cell.outputs.items():
                nets = group.nets[name]
                if pin.slews and not group.cell.clock_gate:
                    slews = [
                        table.at(self._slew_ns[group.nets[cause]], self._load_pf[nets])
                        for cause, table in pin.slews
                    ]
                    self._slew_ns[nets] = np.mean(slews, axis=0)

    def _input_energy(
        self, group: Instances, name: str, edges: _Edges, toggled: Mapping[str, Words]
    ) -> Floats:
        events = edges.on[name]
        if not (group.cell.flip_flop or group.cell.clock_gate):
            for output in group.cell.outputs:
                events = events & ~toggled[output]
        total = np.zeros(events.shape[1])
        for table, counts in _share(group.cell.inputs[name].energies, events, edges):
            total += self._price(table, group, name, name) @ counts
        return total

    def _output_energy(
        self, group: Instances, name: str, edges: _Edges, toggled: Mapping[str, Words]
    ) -> Floats:
        energies = group.cell.outputs[name].energies
        events = edges.on[name]
        # The events by how many of the inputs that have a table moved with the output.
        causes = {energy.cause: events for energy in energies}
        causes |= {cause: events & toggled[cause] for cause in causes if cause}
        by_count = [events]
        for moved in causes.values():
            one_more = [np.zeros_like(events), *(words & moved for words in by_count)]
            same = [*(words & ~moved for words in by_count), np.zeros_like(events)]
            by_count = [a | b for a, b in zip(one_more, same, strict=True)]
        total = np.zeros(events.shape[1])
        for cause, moved in causes.items():
            entries = tuple(energy for energy in energies if energy.cause == cause)
            for count, words in enumerate(by_count[1:], start=1):
                for table, counts in _share(entries, moved & words, edges):
                    total += self._price(table, group, cause or name, name) @ counts / count
        return total

    def _price(self, table: Table, group: Instances, slew_pin: str, load_pin: str) -> Floats:
        """A table's value for each instance."""
        key = (id(table), slew_pin)
        if key not in self._prices:
            slews, loads = self._slew_ns[group.nets[slew_pin]], self._load_pf[group.nets[load_pin]]
            self._prices[key] = table.at(slews, loads)
        return self._prices[key]


def _share(
    energies: tuple[Energy, ...], events: Words, edges: _Edges
) -> Iterator[tuple[Table, Floats]]:
    """Count each event, by instance and word, under the first table whose condition holds."""
    for energy in sorted(energies, key=lambda energy: energy.when is None):
        taken = events if energy.when is None else events & evaluate(energy.when, edges.pins)
        events = events & ~taken
        if table := energy.rise_pj if edges.rising else energy.fall_pj:
            yield table, np.bitwise_count(taken).astype(np.float64)
