"""Zero-delay simulation of a netlist over windows of an RTL run, checked against that run.

A window is two consecutive cycles. The RTL's inputs and registers set the netlist's, and one pass
through the gates gives every net, for 64 windows per machine word. The netlist must then produce
the RTL's outputs in both cycles, and step from the first cycle's registers to the second's. Where
the windows cover a whole run, that is by induction the same as simulating it from start to end.

A clock net's value says whether it pulses at the end of the cycle.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from csram.support.errors import InputError, RunError
from csram.synth.cells import Floats, Logic
from csram.synth.netlist import HIGH, Instances, Netlist

Words = NDArray[np.uint64]
Bits = NDArray[np.uint8]

WINDOWS_PER_WORD = 64
ONES = ~np.uint64(0)


@dataclass(frozen=True)
class Windows:
    """RTL signals over some windows: arrays of 0 and 1, by window, cycle (two) and bit."""

    signals: Mapping[str, Bits]

    def __len__(self) -> int:
        return len(next(iter(self.signals.values())))


@dataclass(frozen=True)
class NetValues:
    """Every net in the first and the second cycle of each window, by net and word."""

    before: Words
    after: Words
    valid: Words  # the bits of each word that hold a window


def evaluate(logic: Logic, pins: Mapping[str, Words]) -> Words:
    """Apply a Liberty function to words of pin values."""
    if logic.is_Symbol:
        return pins[logic.name]
    if logic.is_Atom:
        return np.full_like(next(iter(pins.values())), ONES if logic else 0)
    operands = [evaluate(operand, pins) for operand in logic.args]
    if logic.is_Not:
        return ~operands[0]
    operators = {"And": np.bitwise_and, "Or": np.bitwise_or, "Xor": np.bitwise_xor}
    return reduce(operators[type(logic).__name__], operands)


def sum_by_word(by_window: Floats) -> Floats:
    return np.add.reduceat(by_window, np.arange(0, len(by_window), WINDOWS_PER_WORD))


def pin_values(group: Instances, values: Words) -> dict[str, Words]:
    return {pin: values[nets] for pin, nets in group.nets.items()}


class GateSimulator:
    def __init__(self, netlist: Netlist) -> None:
        self._netlist = netlist
        self._flip_flops = [group for group in netlist.instances if group.cell.flip_flop]
        self._levels = list(_in_dependency_order(netlist))

    def run(self, windows: Windows) -> NetValues:
        """Raises RunError where the netlist and the RTL disagree."""
        signals = {name: _pack(windows.signals[name]) for name in self._netlist.signals}
        valid = _pack(np.ones((len(windows), 1, 1), np.uint8))[0, 0]
        before, after = (self._settle({n: s[t] for n, s in signals.items()}, valid) for t in (0, 1))
        for group in self._flip_flops:
            self._check_step(group, before, after, valid)
        return NetValues(before, after, valid)

    def _settle(self, signals: Mapping[str, Words], valid: Words) -> Words:
        netlist = self._netlist
        values = np.zeros((netlist.net_count, len(valid)), np.uint64)
        values[[HIGH, netlist.clock]] = ONES
        for name, nets in netlist.inputs.items():
            values[nets] = signals[name][: len(nets)]
        for net, bit in netlist.state.items():
            word = signals[bit.register][bit.bit]
            values[net] = ~word if bit.inverted else word
        for group in self._flip_flops:
            self._drive(group, values, self._stored(group, values))
        for group in self._levels:
            self._drive(group, values, pin_values(group, values))
        for name, nets in netlist.outputs.items():
            wrong = ((values[nets] ^ signals[name][: len(nets)]) & valid).any(axis=1)
            if wrong.any():
                raise _mismatch(f"output {name}[{wrong.argmax()}]")
        return values

    @staticmethod
    def _drive(group: Instances, values: Words, pins: Mapping[str, Words]) -> None:
        if gate := group.cell.clock_gate:
            values[group.nets[gate.output]] = pins[gate.clock] & pins[gate.enable]
            return
        for name, pin in group.cell.outputs.items():
            values[group.nets[name]] = evaluate(pin.function, pins)

    def _stored(self, group: Instances, values: Words) -> dict[str, Words]:
        """The flip-flops' stored bits, from whichever of their outputs carry a register."""
        flip_flop = group.cell.flip_flop
        assert flip_flop
        stored = np.zeros((len(group), values.shape[1]), np.uint64)
        for name, pin in group.cell.outputs.items():
            nets = group.nets[name]
            known = np.array([net in self._netlist.state for net in nets.tolist()])
            word = values[nets[known]]
            stored[known] = word if str(pin.function) == flip_flop.state else ~word
        return {flip_flop.state: stored, flip_flop.inverse: ~stored}

    def _check_step(self, group: Instances, before: Words, after: Words, valid: Words) -> None:
        flip_flop = group.cell.flip_flop
        assert flip_flop
        pins = pin_values(group, before) | self._stored(group, before)
        clocked = evaluate(flip_flop.clock, pins)
        stepped = clocked & evaluate(flip_flop.next_state, pins) | ~clocked & pins[flip_flop.state]
        if flip_flop.clear is not None:
            stepped &= ~evaluate(flip_flop.clear, pins)
        if flip_flop.preset is not None:
            stepped |= evaluate(flip_flop.preset, pins)
        wrong = ((stepped ^ self._stored(group, after)[flip_flop.state]) & valid).any(axis=1)
        if wrong.any():
            nets = (int(group.nets[pin][wrong.argmax()]) for pin in group.cell.outputs)
            bit = next(self._netlist.state[net] for net in nets if net in self._netlist.state)
            raise _mismatch(f"register {bit.register}[{bit.bit}]")


def _mismatch(where: str) -> RunError:
    return RunError(f"the mapped netlist differs from the RTL at {where}")


def _pack(bits: Bits) -> Words:
    """From window, cycle and bit to cycle, bit and word."""
    padded = np.pad(bits, ((0, -len(bits) % WINDOWS_PER_WORD), (0, 0), (0, 0)))
    packed = np.packbits(padded.transpose(1, 2, 0), axis=-1, bitorder="little")
    return np.ascontiguousarray(packed).view(np.uint64)


def _in_dependency_order(netlist: Netlist) -> Iterator[Instances]:
    """The combinational cells, in batches whose inputs the earlier batches have settled."""
    waiting = [group for group in netlist.instances if not group.cell.flip_flop]
    settled = np.ones(netlist.net_count, bool)
    for group in waiting:
        for pin in group.cell.outputs:
            settled[group.nets[pin]] = False
    while waiting:
        rest = []
        for group in waiting:
            ready = np.ones(len(group), bool)
            for pin in group.cell.inputs:
                ready &= settled[group.nets[pin]]
            if ready.any():
                yield _subset(group, ready)
                for pin in group.cell.outputs:
                    settled[group.nets[pin][ready]] = True
            if not ready.all():
                rest.append(_subset(group, ~ready))
        if sum(map(len, rest)) == sum(map(len, waiting)):
            raise InputError("the design has a combinational loop")
        waiting = rest


def _subset(group: Instances, chosen: NDArray[np.bool_]) -> Instances:
    return Instances(group.cell, {pin: nets[chosen] for pin, nets in group.nets.items()})
