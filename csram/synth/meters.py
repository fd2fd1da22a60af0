"""Meters turn the samples of a run into energy: one kind for logic, one for the array."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from csram.synth.activity import Part
from csram.synth.blocks import Linked
from csram.synth.cells import Floats, load_library
from csram.synth.design import Design
from csram.synth.gatesim import GateSimulator, sum_by_word
from csram.synth.macros import Tiling
from csram.synth.netlist import read_netlist
from csram.synth.power import DynamicEnergy, PowerModel
from csram.synth.technology import MacroFamily


class Meter(Protocol):
    leakage_mw: float

    def dynamic_energy(self, part: Part) -> DynamicEnergy: ...


class LogicMeter:
    """Simulates a mapped netlist on the windows, which checks it against the RTL too."""

    def __init__(self, linked: Linked, scope: str) -> None:
        library = load_library(linked.libraries[0])
        netlist = read_netlist(linked.folder / "netlist.json", library)
        self._scope, self._signals = scope, netlist.signals
        self._simulator, self._model = GateSimulator(netlist), PowerModel(netlist)
        self.leakage_mw = self._model.leakage_mw

    def dynamic_energy(self, part: Part) -> DynamicEnergy:
        windows = part.windows(self._scope, self._signals)
        return self._model.dynamic_energy(self._simulator.run(windows))


@lru_cache(maxsize=8)
def logic_meter(linked: Linked, scope: str) -> LogicMeter:
    """Reading a netlist takes longer than pricing a run on it, so the last few are kept."""
    return LogicMeter(linked, scope)


@dataclass(frozen=True)
class MemoryPort:
    """The RTL signals of one single-port memory; one that is only read ends at `address`."""

    module: str
    scope: str
    enable: str
    address: str
    write: str | None = None
    byte_enables: str | None = None
    data: str | None = None

    @property
    def signals(self) -> dict[str, str]:
        paths = self._paths(self.enable, self.address, self.write, self.byte_enables, self.data)
        return dict.fromkeys(paths, self.module)

    @property
    def tally(self) -> tuple[str, ...]:
        return self._paths(self.enable, self.write, self.byte_enables)

    def _paths(self, *names: str | None) -> tuple[str, ...]:
        return tuple(f"{self.scope}.{name}" for name in names if name)


class ArrayMeter:
    """Counts every access to the banks, and samples the toggles on their address and data pins."""

    def __init__(self, banks: Sequence[MemoryPort], tiling: Tiling, family: MacroFamily) -> None:
        self._banks, self._tiling, self._family = banks, tiling, family
        self.leakage_mw = len(banks) * tiling.count * tiling.macro.leakage_mw

    def dynamic_energy(self, part: Part) -> DynamicEnergy:
        by_window = np.zeros(len(part.raw_windows))
        for port in self._banks:
            by_window += access_pj(port, self._tiling, part) / part.cycles
            by_window += self._pins_pj(port, part)
        by_word = sum_by_word(by_window)
        return DynamicEnergy(internal_pj=by_word, switching_pj=np.zeros_like(by_word))

    def _pins_pj(self, port: MemoryPort, part: Part) -> Floats:
        """Every macro is charged for the address, and every row for the data, enabled or not."""
        tiling, price, family = self._tiling, self._tiling.macro.toggle_pj, self._family
        per_toggle = {
            port.address: tiling.count * price[family.address],
            port.data: tiling.rows * price[family.data_in],
            port.byte_enables: 8 * tiling.rows * price.get(family.bit_mask, 0),
        }
        by_window = np.zeros(len(part.raw_windows))
        for name, bits in part.windows(port.scope, [n for n in per_toggle if n]).signals.items():
            if name == port.address:
                bits = bits[..., : tiling.macro.words.bit_length() - 1]
            by_window += per_toggle[name] * np.count_nonzero(bits[:, 0] != bits[:, 1], axis=1)
        return by_window


def bank_ports(design: Design, prefix: str = "") -> list[MemoryPort]:
    """`prefix` leads to the C-SRAM's instance, where that is not the top."""
    pins = ("en_i", "addr_i", "we_i", "be_i", "wdata_i")
    return [
        MemoryPort("csram_bank", f"{prefix}g_bank[{bank}].u_bank", *pins)
        for bank in range(design.config.banks)
    ]


def array_meter(design: Design, prefix: str = "") -> ArrayMeter | None:
    tiling, family = design.bank_tiling, design.technology.macros
    if not (tiling and family):
        return None
    return ArrayMeter(bank_ports(design, prefix), tiling, family)


def access_pj(port: MemoryPort, tiling: Tiling, part: Part) -> float:
    """A read takes a whole row of macros; a write may spare those with no byte to change."""
    macro, total = tiling.macro, 0.0
    for access in part.accesses[port.tally[0]]:
        write, enables = access.values[:2] if port.write else (0, 0)
        written = {8 * i // macro.bits for i in range(enables.bit_length()) if enables >> i & 1}
        active = len(written) if write and tiling.writes_by_column else tiling.columns
        total += access.count * active * (macro.write_pj if write else macro.read_pj)
    return total
