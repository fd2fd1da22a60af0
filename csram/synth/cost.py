"""The price of a hardware configuration. Other commands start here.

    flow = Flow(load_technology())                  # sg13g2 where present, else osu018
    cost = price(load_config("mac16"), flow)        # area, critical path and power of the C-SRAM
    soc = price_soc(load_config("mac16"), flow)     # the whole SoC's clock, and its other areas
    unit = price_unit(load_config("mac16"), flow, "mac16")   # one extension's own area and delay

Every step is cached, and the functions may be called from several threads.
"""

from dataclasses import dataclass

from csram import __version__
from csram.config import HardwareConfig
from csram.support import tools
from csram.support.errors import InputError
from csram.synth.blocks import Flow
from csram.synth.cells import load_library
from csram.synth.design import ALU, CORE, ENGINE_PREFIX, UNIT_PREFIX, Design
from csram.synth.macros import Tiling
from csram.synth.ram import Ram
from csram.synth.run_cost import SocTiming
from csram.synth.soc import Soc
from csram.synth.technology import Technology, load_technology
from csram.synth.timing import CriticalPath, wire_load
from csram.synth.workloads import WorkloadCost, workload_costs
from csram.synth.yosys import YOSYS_VERSION

__all__ = ["Cost", "Flow", "SocCost", "UnitCost", "load_technology"]
__all__ += ["price", "price_soc", "price_unit"]


@dataclass(frozen=True)
class Cost:
    """One C-SRAM."""

    config: HardwareConfig
    blocks_um2: dict[str, float]  # the wrapper's area, in parts that do not overlap
    alu_um2: float
    bank: Tiling | None  # None where the technology has no macros
    critical_path: CriticalPath
    workloads: dict[str, WorkloadCost]

    @property
    def wrapper_um2(self) -> float:
        return sum(self.blocks_um2.values())

    @property
    def array_um2(self) -> float | None:
        return self.config.banks * self.bank.area_um2 if self.bank else None

    @property
    def csram_um2(self) -> float | None:
        return self.array_um2 and self.array_um2 + self.wrapper_um2


@dataclass(frozen=True)
class SocCost:
    """The SoC around one C-SRAM."""

    core_um2: float
    bus_um2: float  # the interconnect with its stage, and the multiplexers of the RAM
    ram: Ram | None  # None where the technology has no macros
    critical_path: CriticalPath
    clock_without_csram_ns: float
    clock_limits_ns: dict[str, float]  # of each part, timed alone
    wire_load: str | None

    @property
    def clock_ns(self) -> float:
        return self.critical_path.delay_ns

    @property
    def timing(self) -> SocTiming:
        return SocTiming(
            soc_clock_ns=self.clock_ns,
            soc_path=self.critical_path.ends,
            soc_clock_without_csram_ns=self.clock_without_csram_ns,
            wire_load=self.wire_load,
            ram_macro=self.ram.macro.name if self.ram else None,
        )


@dataclass(frozen=True)
class UnitCost:
    area_um2: float
    critical_path: CriticalPath  # of the unit alone, its inputs arriving at the clock's edge


def price(config: HardwareConfig, flow: Flow) -> Cost:
    design = Design(config, flow)
    return Cost(
        config=config,
        blocks_um2=design.areas_um2(),
        alu_um2=design.area_um2(ALU),
        bank=design.bank_tiling,
        critical_path=design.critical_path(design.csram_top),
        workloads=workload_costs(design),
    )


def price_soc(config: HardwareConfig, flow: Flow) -> SocCost:
    design = Design(config, flow)
    soc = Soc(design)
    return SocCost(
        core_um2=design.area_um2(CORE),
        bus_um2=soc.logic_um2,
        ram=soc.ram,
        critical_path=soc.critical_path,
        clock_without_csram_ns=Soc(design, has_csram=False).critical_path.delay_ns,
        clock_limits_ns=soc.clock_limits_ns(),
        wire_load=wire_load(flow.technology.cells),
    )


def price_unit(config: HardwareConfig, flow: Flow, extension: str) -> UnitCost:
    """An ALU unit or an engine, mapped on its own."""
    unit, engine = UNIT_PREFIX + extension, ENGINE_PREFIX + extension
    is_engine = any(each.name == extension for each in config.isa.of_kind("engine"))
    design = Design(config, flow, apart=[engine] if is_engine else [])
    if (module := engine if is_engine else unit) in design.wrapper_blocks:
        return UnitCost(design.area_um2(module), design.critical_path(module))
    raise InputError(f"{config.name} has no unit of its own for '{extension}'")


def gate_equivalent_um2(technology: Technology) -> float:
    return load_library(technology.cells.liberty).cell(technology.cells.nand2).area_um2


def tool_versions() -> dict[str, str]:
    versions = {name: tools.version(name) for name in ("sta", "verilator")}
    return {"csram": __version__, "pyosys": YOSYS_VERSION, **versions}
