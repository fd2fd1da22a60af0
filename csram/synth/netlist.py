"""A flat netlist of library cells, read from Yosys's JSON into arrays of net numbers."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from csram.support.errors import InputError
from csram.synth.cells import Cell, Library

Nets = NDArray[np.intp]

# Yosys numbers nets from 2, which leaves 0 and 1 for the constants.
LOW, HIGH = 0, 1
CLOCK_PORT = "clk_i"


@dataclass(frozen=True)
class Instances:
    """Every instance of one cell: for each pin, the net that each instance has on it."""

    cell: Cell
    nets: Mapping[str, Nets]

    def __len__(self) -> int:
        return len(next(iter(self.nets.values())))


@dataclass(frozen=True)
class RegisterBit:
    """The bit of an RTL variable that a flip-flop holds."""

    register: str
    bit: int
    inverted: bool


@dataclass(frozen=True)
class Netlist:
    net_count: int
    clock: int
    inputs: Mapping[str, Nets]  # all but the clock, least significant bit first
    outputs: Mapping[str, Nets]
    instances: tuple[Instances, ...]
    state: Mapping[int, RegisterBit]  # by the net on a flip-flop's output
    voltage: float

    @property
    def signals(self) -> list[str]:
        """The RTL signals whose values drive this netlist and check it."""
        return sorted({*self.inputs, *self.outputs, *(bit.register for bit in self.state.values())})


def read_netlist(path: Path, library: Library) -> Netlist:
    modules = json.loads(path.read_text())["modules"].values()
    module = next(module for module in modules if "top" in module["attributes"])
    ports: dict[str, dict[str, Nets]] = {"input": {}, "output": {}}
    for name, port in module["ports"].items():
        ports[port["direction"]][name] = _nets(port["bits"])
    net_count = 1 + max(
        int(_nets(wire["bits"]).max(initial=HIGH)) for wire in module["netnames"].values()
    )
    connections = defaultdict(list)
    for instance in module["cells"].values():
        connections[instance["type"]].append(instance["connections"])
    instances = []
    for name, members in connections.items():
        cell = library.cell(name)
        nets = {pin: _nets([member[pin][0] for member in members]) for pin in cell.inputs}
        for pin in cell.outputs:  # an open output gets a net of its own
            nets[pin] = _nets([m.get(pin, [net_count + i])[0] for i, m in enumerate(members)])
            net_count = max(net_count, int(nets[pin].max()) + 1)
        instances.append(Instances(cell, nets))
    clock = int(ports["input"].pop(CLOCK_PORT)[0])
    state = _find_state(module["netnames"], instances)
    return Netlist(
        net_count, clock, ports["input"], ports["output"], tuple(instances), state, library.voltage
    )


def _nets(bits: list[int | str]) -> Nets:
    return np.array([b if isinstance(b, int) else HIGH if b == "1" else LOW for b in bits], np.intp)


def _find_state(wires: Mapping[str, Any], instances: list[Instances]) -> dict[int, RegisterBit]:
    """Name the flip-flops. One that holds its bit upside down is named through its inverter."""
    named = {
        net: RegisterBit(name, bit, inverted=False)
        for name, wire in wires.items()
        if "register" in wire["attributes"]
        for bit, net in enumerate(wire["bits"])
    }
    for _ in range(4):  # buffers may stand between a flip-flop and its inverter
        for group in instances:
            if len(group.cell.inputs) == len(group.cell.outputs) == 1:
                (source,), ((sink, pin),) = group.cell.inputs, group.cell.outputs.items()
                inverts = bool(pin.function is not None and pin.function.is_Not)
                for before, after in zip(group.nets[source], group.nets[sink], strict=True):
                    if (bit := named.get(after)) and before not in named:
                        named[before] = RegisterBit(bit.register, bit.bit, bit.inverted ^ inverts)
    state: dict[int, RegisterBit] = {}
    for group in instances:
        if group.cell.flip_flop:
            for nets in zip(*(group.nets[pin].tolist() for pin in group.cell.outputs), strict=True):
                if not (found := {net: named[net] for net in nets if net in named}):
                    raise InputError(f"a {group.cell.name} flip-flop holds no variable of the RTL")
                state |= found
    return state
