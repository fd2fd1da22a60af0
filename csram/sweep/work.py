"""The units of work in a sweep. Each gives a JSON document, kept by the content of its inputs."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from csram import tools
from csram.cache import Input, cached_build, digest
from csram.config import HardwareConfig
from csram.errors import RunError
from csram.frodo.cases import Case, Operation, make_cases
from csram.frodo.firmware import Target
from csram.frodo.implementations import Implementation
from csram.frodo.kat import record_coins
from csram.frodo.runs import KemRun, run_operation
from csram.frodo.variants import Variant
from csram.hardware import SOC_FOLDERS, source_tree
from csram.resources import source_dir
from csram.sim import spike, verilator
from csram.simulate import OnProgress

if TYPE_CHECKING:
    from csram.synth.blocks import Flow

Document = dict[str, Any]
_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Process:
    """A technology by name, so that each machine finds its own copy of the files."""

    tech: str
    clock_ns: float | None = None

    def flow(self) -> "Flow":
        # The Liberty parser is slow to import, and a sweep without synthesis has no need of it.
        from csram.synth.cost import Flow, load_technology

        return Flow(load_technology(self.tech))

    def inputs(self) -> Iterator[Input]:
        from csram.synth.cost import tool_versions

        yield json.dumps(self.flow().technology.model_dump(), default=lambda file: digest([file]))
        yield from (repr(self.clock_ns), repr(tool_versions()))
        yield from (source_dir("synth"), source_dir("sim") / "activity", _PACKAGE / "synth")


@dataclass(frozen=True)
class Simulation:
    """One operation of known-answer record 0. Its document is that of `csram kem --json`."""

    variant: Variant
    implementation: Implementation
    config: HardwareConfig
    operation: Operation
    sim: str = "verilator"
    energy: Process | None = None

    @property
    def label(self) -> str:
        names = f"{self.variant.name} {self.implementation.name} {self.operation}"
        return f"{names} on {_describe(self.config)}"

    @property
    def target(self) -> Target:
        return Target(self.variant, self.implementation, self.config)

    def inputs(self) -> Iterator[Input]:
        """The firmware counts as the bytes that it loads, so a reworded comment costs no run."""
        program = self.target.build()
        yield repr((self.label, self.sim, self.target.parts, program.entry, program.segments))
        yield repr(_case(self.variant, self.operation))
        if self.sim == "spike":
            yield from (*_hardware(self.config, spike.FOLDERS), spike.find_spike().version)
        else:
            yield from _hardware(self.config, verilator.FOLDERS)
        yield from (tools.version(tools.RISCV_GCC), repr(verilator.tool_versions()))
        yield from (_PACKAGE / "frodo" / "runs.py", _PACKAGE / "sim")
        if self.energy:
            yield from self.energy.inputs()

    def perform(self, on_progress: OnProgress | None = None) -> Document:
        pricing = None
        if self.energy:
            from csram.synth.energy import Pricing

            pricing = Pricing(self.energy.flow(), self.energy.clock_ns)
        case = _case(self.variant, self.operation)
        run = run_operation(self.target, case, self.sim, on_progress, pricing)
        return KemRun(self.sim, {self.operation: run}).to_json()


@dataclass(frozen=True)
class Synthesis:
    """Area and delay. Its document is that of `csram synth --json`, less the power."""

    config: HardwareConfig
    process: Process

    @property
    def label(self) -> str:
        return f"synthesis of {_describe(self.config)}"

    def inputs(self) -> Iterator[Input]:
        yield from _hardware(self.config, SOC_FOLDERS)
        yield from (*self.process.inputs(), Path(__file__))

    def perform(self, on_progress: OnProgress | None = None) -> Document:
        from csram.synth.cost import price_soc, tool_versions
        from csram.synth.design import ALU, Design

        design = Design(self.config, self.process.flow())
        bank, soc = design.bank_tiling, price_soc(self.config, design.flow)
        figures = {
            "area_um2": {
                "alu": design.area_um2(ALU),
                "wrapper": design.area_um2(design.csram_top),
                "array": self.config.banks * bank.area_um2 if bank else None,
                "core": soc.core_um2,
            },
            "critical_path_ns": soc.clock_limits_ns["C-SRAM"],
            **soc.timing_json(),
            "config": self.config.to_json(),
        }
        return {
            "schema": 1,
            "tech": design.technology.name,
            "designs": {self.config.name: figures},
            "tools": tool_versions(),
        }


Work = Simulation | Synthesis


def fingerprint(work: Work) -> str:
    return digest(work.inputs())


def remembered(key: str, perform: Callable[[], Document]) -> Document:
    """The document kept under a fingerprint. A failure or an interruption keeps nothing."""

    def keep(folder: Path) -> None:
        (folder / "result.json").write_text(json.dumps(perform()))

    return dict(json.loads((cached_build("result", [key], keep) / "result.json").read_text()))


def perform_as_fingerprinted(work: Work, key: str) -> Document:
    """For another machine, whose result would be kept under the sender's fingerprint."""
    if fingerprint(work) != key:
        raise RunError("the worker's csram, sources or tool versions differ from this machine's")
    return work.perform()


@cache
def _case(variant: Variant, operation: Operation) -> Case:
    return make_cases(variant, record_coins(variant), [operation])[0]


def _hardware(config: HardwareConfig, folders: tuple[str, ...]) -> Iterator[Input]:
    yield config.to_toml()
    for name, content in sorted(source_tree(config, folders).items()):
        yield from (name, content)


def _describe(config: HardwareConfig) -> str:
    return f"{config.name}, {config.line_bits} bits x {config.banks}"
