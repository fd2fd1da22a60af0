"""A design's whole SoC as one netlist: core, interconnect, RAM, peripherals and C-SRAM."""

from pathlib import Path

from csram.build.hardware import rtl_sources
from csram.support.errors import InputError
from csram.support.lazy import lazy
from csram.synth.blocks import Block, Linked, elaborate, link, own_area_um2, with_file
from csram.synth.design import CORE, CSRAM, WRAPPER, Design
from csram.synth.ram import Ram, ram_of
from csram.synth.timing import CriticalPath, critical_path
from csram.synth.yosys import render

TOP, BUS, RAM = "soc_top", "soc_bus", "soc_ram"


class Soc:
    """A technology with no macros has no RAM and no banks: their ports become the SoC's."""

    def __init__(self, design: Design, has_csram: bool = True) -> None:
        self.design, self._has_csram = design, has_csram
        self._family = design.technology.macros
        self._parameters = [f"-G HasCsram={int(has_csram)}"]

    @lazy
    def ram(self) -> Ram | None:
        return ram_of(self._family) if self._family else None

    @lazy
    def bus_blocks(self) -> dict[str, Block]:
        return elaborate(self.sources, BUS, options=self._parameters)

    @property
    def logic_um2(self) -> float:
        """The interconnect, and the multiplexers and enables around the RAM's macros."""
        blocks = self.bus_blocks | self._ram_blocks
        return sum(own_area_um2(block, self.design.flow) for block in blocks.values())

    def bus_netlist(self) -> Linked:
        return link(self.bus_blocks, BUS, self.design.flow)

    @lazy
    def critical_path(self) -> CriticalPath:
        path = critical_path(self._netlist(), self.design.technology.cells)
        # OpenSTA silently drops the paths of a macro whose pins it cannot make out.
        if self.ram and path.delay_ns < self.ram.macro.access_ns:
            raise InputError(f"OpenSTA finds no path out of {self.ram.macro.liberty}")
        return path

    def clock_limits_ns(self) -> dict[str, float]:
        """The shortest period of each part, timed on its own."""
        tops = {"C-SRAM": self.design.csram_top, "core": CORE}
        limits = {part: self.design.critical_path(top).delay_ns for part, top in tops.items()}
        return limits | ({"RAM": self.ram.macro.access_ns} if self.ram else {})

    @lazy
    def sources(self) -> list[Path]:
        return rtl_sources(self.design.config, "soc")

    @lazy
    def _ram_blocks(self) -> dict[str, Block]:
        if not self.ram:
            return {}
        # Only the RAM's own files, so that all configurations share its mapping.
        own = [path for path in self.sources if path.stem in ("soc_config_pkg", RAM)]
        text = render("ram.sv.j2", ram=self.ram, pins=self._family)
        return elaborate(with_file(own, f"{RAM}.sv", text), RAM, (), (), [self.ram.macro.liberty])

    def _netlist(self) -> Linked:
        design = self.design
        options = [*self._parameters, *_left_as_instances(CORE, BUS, RAM, CSRAM)]
        blocks = elaborate(self.sources, TOP, options=options)
        blocks |= design.core_blocks | self.bus_blocks | self._ram_blocks
        macros = [self.ram.macro] if self.ram else []
        if self._has_csram and design.bank_tiling:
            blocks |= design.csram_blocks
            macros.append(design.bank_tiling.macro)
        elif self._has_csram:
            options = _left_as_instances(WRAPPER, "csram_bank")
            blocks |= design.wrapper_blocks | elaborate(self.sources, CSRAM, options=options)
        return link(blocks, TOP, design.flow, macros)


def _left_as_instances(*modules: str) -> list[str]:
    return [f"--blackboxed-module {module}" for module in modules]
