"""SRAM macros: what one costs, and how many of which make up a memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np

from csram.support.errors import InputError
from csram.synth.cells import Energy, Group, Library, load_library, text
from csram.synth.power import IDEAL_SLEW_NS
from csram.synth.technology import MacroFamily


@dataclass(frozen=True)
class Macro:
    name: str
    liberty: Path
    words: int
    bits: int
    area_um2: float
    leakage_mw: float
    access_ns: float
    read_pj: float
    write_pj: float
    toggle_pj: Mapping[str, float]  # of one bit of each input bus, pin capacitance included
    inputs: tuple[str, ...]


@dataclass(frozen=True)
class Tiling:
    """A memory as rows of macros; one row is active in an access."""

    macro: Macro
    rows: int
    columns: int

    @property
    def count(self) -> int:
        return self.rows * self.columns

    @property
    def writes_by_column(self) -> bool:
        """Sparing the columns that a write leaves alone costs delay, so only wide rows do it."""
        return self.columns > 2

    @property
    def area_um2(self) -> float:
        return self.count * self.macro.area_um2


def tile(macro: Macro, words: int, bits: int) -> Tiling:
    return Tiling(macro, rows=ceil(words / macro.words), columns=ceil(bits / macro.bits))


def densest_tiling(family: MacroFamily, words: int, bits: int) -> Tiling:
    """The smallest way to build a bank from one kind of the family's array macros."""
    macros = [read_macro(path, family) for path in family.array]
    for macro in macros:
        if family.bit_mask not in macro.inputs:
            raise InputError(f"{macro.name} has no pin {family.bit_mask}, which byte stores need")
    return min((tile(macro, words, bits) for macro in macros), key=lambda tiling: tiling.area_um2)


def read_macro(path: Path, family: MacroFamily) -> Macro:
    library = load_library(path)
    memories = {name: cell for name, cell in library.groups.items() if cell.get_groups("memory")}
    if len(memories) != 1:
        raise InputError(f"{path} must describe one SRAM macro, with a memory group")
    ((name, cell),) = memories.items()
    pins = {text(pin.args[0]): pin for pin in cell.get_groups("pin") + cell.get_groups("bus")}
    controls = (family.enable, family.read, family.write)
    for pin in (family.clock, *controls, family.address, family.data_in, family.data_out):
        if pin not in pins:
            raise InputError(f"{name} has no pin {pin}")
    inputs = tuple(pin for pin, group in pins.items() if text(group["direction"]) == "input")

    def access_pj(kind: str) -> float:
        levels = {pin: pin in (family.enable, kind, *family.tie_high) for pin in inputs}
        for energy in library.pin(pins[family.clock]).energies:
            if energy.when is not None and bool(energy.when.subs(levels)):
                return _cycle_pj(energy)
        raise InputError(f"{name} gives no energy for {family.clock} while {kind} is high")

    memory = cell.get_group("memory")
    return Macro(
        name=name,
        liberty=path,
        words=2 ** int(memory["address_width"]),
        bits=int(memory["word_width"]),
        area_um2=float(cell["area"]),
        leakage_mw=library.leakage_mw(cell),
        access_ns=library.delay_ns(pins[family.data_out]),
        read_pj=access_pj(family.read),
        write_pj=access_pj(family.write),
        toggle_pj={pin: _toggle_pj(library, pins[pin]) for pin in inputs},
        inputs=inputs,
    )


def _cycle_pj(energy: Energy) -> float:
    """A rise and a fall."""
    slew, load = np.array([IDEAL_SLEW_NS]), np.zeros(1)
    return sum(
        float(table.at(slew, load)[0]) for table in (energy.rise_pj, energy.fall_pj) if table
    )


def _toggle_pj(library: Library, bus: Group) -> float:
    """The mean over edges and conditions."""
    pins = [library.pin(group) for group in (bus, *bus.get_groups("pin"))]
    cycles = [_cycle_pj(energy) for pin in pins for energy in pin.energies] or [0.0]
    return (sum(cycles) / len(cycles) + pins[0].capacitance_pf * library.voltage**2) / 2
