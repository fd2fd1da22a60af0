"""One hardware configuration in one technology: its blocks, macros and netlists, made on demand."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from csram.build.hardware import rtl_sources
from csram.config import HardwareConfig
from csram.support.cache import Input, cached_build
from csram.support.errors import InputError
from csram.support.lazy import lazy
from csram.support.resources import source_dir
from csram.synth import shares
from csram.synth.blocks import (
    Block,
    Flow,
    Linked,
    elaborate,
    link,
    map_block,
    own_area_um2,
    subtree,
    with_file,
)
from csram.synth.cells import load_library
from csram.synth.macros import Tiling, densest_tiling
from csram.synth.technology import MacroFamily
from csram.synth.timing import CriticalPath, critical_path
from csram.synth.yosys import render

CORE, CSRAM, WRAPPER, ALU = "cpu", "csram", "csram_wrapper", "csram_alu"
UNIT_PREFIX, ENGINE_PREFIX = "csram_unit_", "csram_engine_"
# A mapper knows nothing of the paths outside its block. These blocks form a chain, as fast as each
# of them is. The engines trade requests and grants with the wrapper, so they stay inside it.
_WRAPPER_BLOCKS = (ALU, f"{UNIT_PREFIX}*", "csram_operands")
# These are off the multipliers' path, and have time to spare until wide lines load them.
_LEAN_BLOCKS = (WRAPPER, *(UNIT_PREFIX + unit for unit in ("alu", "sampling", "ranking", "tile")))
_LEAN_LINE_BITS = 128
_LABELS = {ALU: "rest of ALU", "csram_operands": "operand selection", CSRAM: "macro glue"}
_WRAPPER_PARTS = {
    "g_queue.u_queue.u_sequencer": "sequencer",
    "g_queue": "queue",
    "g_pipeline": "pipeline",
}
_CORE_FILES = ("cv32e40p_", "obi_pkg.", "cpu.")
_BANK_FILE = "csram_bank.sv"


def csram_sources(
    config: HardwareConfig, bank: Tiling | None = None, pins: MacroFamily | None = None
) -> list[Path]:
    """With banks made of these macros or, given none, of what an FPGA's block RAM can hold."""
    text = render("bank.sv.j2", bank=bank, pins=pins)
    return with_file(rtl_sources(config, "csram"), _BANK_FILE, text)


def core_sources(config: HardwareConfig) -> list[Path]:
    """Only the core's own files, so that all configurations share its mapping."""
    return [path for path in rtl_sources(config, "soc") if path.name.startswith(_CORE_FILES)]


def core_options(config: HardwareConfig) -> list[str]:
    return [f"-G CoreV={int(config.corev)}"]


class Design:
    def __init__(self, config: HardwareConfig, flow: Flow, apart: Sequence[str] = ()) -> None:
        """`apart` names further modules to map as blocks."""
        self._block_modules = (*_WRAPPER_BLOCKS, *apart)
        self.config = config
        self.flow = flow
        self.technology = flow.technology

    @lazy
    def bank_tiling(self) -> Tiling | None:
        config, family = self.config, self.technology.macros
        lines = config.lines // config.banks
        return densest_tiling(family, lines, config.line_bits) if family else None

    @lazy
    def wrapper_blocks(self) -> dict[str, Block]:
        blocks = elaborate(rtl_sources(self.config, "csram"), WRAPPER, self._block_modules)
        lean = _LEAN_BLOCKS if self.config.line_bits <= _LEAN_LINE_BITS else ()
        return {name: replace(block, lean=name in lean) for name, block in blocks.items()}

    @lazy
    def core_blocks(self) -> dict[str, Block]:
        return elaborate(core_sources(self.config), CORE, options=core_options(self.config))

    @lazy
    def csram_blocks(self) -> dict[str, Block]:
        """The wrapper's blocks and, where there are macros, one for the banks around them."""
        if not self.bank_tiling:
            return self.wrapper_blocks
        sources = csram_sources(self.config, self.bank_tiling, self.technology.macros)
        options = [f"--blackboxed-module {WRAPPER}"]
        macro_files = [self.bank_tiling.macro.liberty]
        return self.wrapper_blocks | elaborate(sources, CSRAM, (), options, macro_files)

    def blocks(self, top: str) -> list[Block]:
        """`top` and the blocks below it."""
        return list(subtree(self.core_blocks if top == CORE else self.csram_blocks, top))

    def area_um2(self, top: str) -> float:
        """Standard cells only; zero for a block that this configuration lacks."""
        return sum(own_area_um2(block, self.flow) for block in self.blocks(top))

    def areas_um2(self) -> dict[str, float]:
        """The C-SRAM's standard cells, in parts that do not overlap."""
        areas: dict[str, float] = {}
        for block in self.blocks(self.csram_top)[::-1]:
            if block.name == WRAPPER:
                areas |= self._wrapper_shares()
            else:
                unit = f"{block.name.removeprefix(UNIT_PREFIX)} unit"
                areas[_LABELS.get(block.name, unit)] = own_area_um2(block, self.flow)
        return areas

    def _wrapper_shares(self) -> dict[str, float]:
        engines = self.config.isa.of_kind("engine")
        parts = {f"g_engine[{i}]": f"{engine.name} engine" for i, engine in enumerate(engines)}
        parts |= _WRAPPER_PARTS
        mapped = map_block(self.wrapper_blocks[WRAPPER], self.flow)

        def build(folder: Path) -> None:
            library = load_library(self.technology.cells.liberty)
            areas = shares.area_by_part(mapped / "netlist.json", library, parts, "rest of wrapper")
            (folder / "areas.json").write_text(json.dumps(areas))

        folder = cached_build("shares", [mapped.name, repr(parts), Path(shares.__file__)], build)
        return dict(json.loads((folder / "areas.json").read_text()))

    def netlist(self, top: str) -> Linked:
        macros = [self.bank_tiling.macro] if top == CSRAM and self.bank_tiling else []
        return link({block.name: block for block in self.blocks(top)}, top, self.flow, macros)

    def critical_path(self, top: str) -> CriticalPath:
        path = critical_path(self.netlist(top), self.technology.cells)
        # OpenSTA silently drops the paths of a macro whose pins it cannot make out.
        if top == CSRAM and self.bank_tiling and path.delay_ns < self.bank_tiling.macro.access_ns:
            raise InputError(f"OpenSTA finds no path out of {self.bank_tiling.macro.liberty}")
        return path

    def power_inputs(self, *tops: str) -> list[Input]:
        """All that a cached power figure for these blocks depends on, but for its workload."""
        netlists = [self.netlist(top).folder.name for top in tops]
        calculator = [Path(__file__).parent, source_dir("sim") / "activity"]
        rtl = rtl_sources(self.config, "csram")
        return [*netlists, *calculator, *rtl, repr(self.bank_tiling)]

    @property
    def csram_top(self) -> str:
        """All of the C-SRAM that the technology can build."""
        return CSRAM if self.bank_tiling else WRAPPER
