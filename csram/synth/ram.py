"""The SoC's RAM as macros: the same for every configuration and every program that fits."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from csram.build.program import Program
from csram.config import DEFAULT_CONFIG, load_config
from csram.config.memory_map import RAM_BASE
from csram.synth.activity import Part
from csram.synth.cells import Floats
from csram.synth.gatesim import Bits, sum_by_word
from csram.synth.macros import Macro, Tiling, densest_tiling, read_macro, tile
from csram.synth.meters import MemoryPort, access_pj
from csram.synth.power import DynamicEnergy
from csram.synth.technology import MacroFamily

# Enough for every implementation of every FrodoKEM variant, which a test checks.
CODE_BYTES, DATA_BYTES = 64 << 10, 384 << 10

_MODULE, _SCOPE = "soc_ram", "u_soc.u_ram"
_FETCHES = MemoryPort(_MODULE, _SCOPE, "fetch_req_i", "fetch_addr_i")
_DATA = MemoryPort(_MODULE, _SCOPE, "req_i", "addr_i", "we_i", "be_i", "wdata_i")
_FETCH_STEP = f"{_SCOPE}.fetch_step_bits"
RAM_SIGNALS = _FETCHES.signals | _DATA.signals | {_FETCH_STEP: _MODULE}
RAM_TALLIES = ((*_FETCHES.tally, _FETCH_STEP), _DATA.tally)


@dataclass(frozen=True)
class Ram:
    """What synth/ram.sv.j2 builds."""

    macro: Macro
    line_bytes: int  # what one read gives
    code_bytes: int = CODE_BYTES
    data_bytes: int = DATA_BYTES

    @property
    def code(self) -> Tiling:
        return self._tiling(self.code_bytes)

    @property
    def data(self) -> Tiling:
        return self._tiling(self.data_bytes)

    @property
    def macros(self) -> int:
        return self.code.count + self.data.count

    @property
    def area_um2(self) -> float:
        return self.macros * self.macro.area_um2

    def holding(self, code_bytes: int, data_bytes: int) -> "Ram":
        """Grown, where a program needs more."""
        return replace(
            self,
            code_bytes=max(self.code_bytes, code_bytes),
            data_bytes=max(self.data_bytes, data_bytes),
        )

    def _tiling(self, size_bytes: int) -> Tiling:
        return tile(self.macro, ceil(size_bytes / self.line_bytes), 8 * self.line_bytes)


def ram_of(family: MacroFamily) -> Ram:
    """From the macro that the family names, or else from that of the default C-SRAM's array."""
    if family.ram:
        macro = read_macro(family.ram, family)
    else:
        default = load_config(DEFAULT_CONFIG)
        macro = densest_tiling(family, default.lines // default.banks, default.line_bits).macro
    # Only a mask lets several words share a line.
    words = max(1, macro.bits // 32) if family.bit_mask in macro.inputs else 1
    return Ram(macro, line_bytes=4 << (words.bit_length() - 1))


def ram_needed(program: Program, stack_bytes: int) -> tuple[int, int]:
    """Bytes of code, and of data."""
    image = sum(segment.size for segment in program.segments if segment.address >= RAM_BASE)
    return program.code_bytes, image - program.code_bytes + stack_bytes


class RamMeter:
    """Counts every access that needs a macro, and samples the toggles on the macros' pins."""

    def __init__(self, ram: Ram, family: MacroFamily) -> None:
        self._ram, self._family = ram, family
        self.leakage_mw = ram.macros * ram.macro.leakage_mw

    def dynamic_energy(self, part: Part) -> DynamicEnergy:
        accesses_pj = self.fetches_pj(part) + access_pj(_DATA, self._ram.data, part)
        pins_pj = self._pins_pj(_FETCHES, part) + self._pins_pj(_DATA, part)
        by_word = sum_by_word(accesses_pj / part.cycles + pins_pj)
        return DynamicEnergy(internal_pj=by_word, switching_pj=np.zeros_like(by_word))

    def fetches_pj(self, part: Part) -> float:
        """A fetch from the line that was fetched last needs no read."""
        ram, fetches = self._ram, part.accesses[_FETCHES.tally[0]]
        reads = sum(fetch.count for fetch in fetches if 1 << fetch.values[0] > ram.line_bytes)
        return reads * ram.code.columns * ram.macro.read_pj

    def _pins_pj(self, port: MemoryPort, part: Part) -> Floats:
        """A row's pins are low unless it is selected; its data and mask, unless it is written."""
        ram, family, price = self._ram, self._family, self._ram.macro.toggle_pj
        names = [path.rpartition(".")[2] for path in port.signals]
        wires = part.windows(port.scope, names).signals
        first = ram.line_bytes.bit_length() - 1
        last = first + ram.macro.words.bit_length() - 1
        address, selected = wires[port.address], wires[port.enable]
        line = selected * address[..., first:last]
        spent = ram.data.columns * price[family.address] * _toggles(line, address[..., last:])
        if port.write and port.data and port.byte_enables:
            writes = selected * wires[port.write]
            data = _toggles(writes * wires[port.data], address[..., last:])
            place = np.concatenate([address[..., 2:first], address[..., last:]], axis=-1)
            mask = _toggles(writes * wires[port.byte_enables], place)
            spent += ram.line_bytes // 4 * price[family.data_in] * data
            spent += 8 * price.get(family.bit_mask, 0) * mask
        return spent


def _toggles(bits: Bits, place: Bits) -> Floats:
    """In each window. Where `place` changes, one set of pins falls and another rises."""
    moved = (place[:, 0] != place[:, 1]).any(axis=1)
    in_place = np.count_nonzero(bits[:, 0] != bits[:, 1], axis=1)
    return np.asarray(np.where(moved, np.count_nonzero(bits, axis=(1, 2)), in_place), float)
