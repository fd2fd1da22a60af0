"""The fast simulator: the SoC's RTL, with the C++ model of sim/fast in the core's place."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from csram.build.hardware import CSRAM_FOLDERS
from csram.config import HardwareConfig
from csram.sim import verilator
from csram.sim.job import Job, Observer
from csram.sim.process import Simulator

CORE = "csram:sim:fast"
FOLDERS = (*CSRAM_FOLDERS, "hw/obi_bus", "hw/soc", "sim/host", "sim/harness", "sim/fast")


def build_model(config: HardwareConfig, observers: Sequence[Observer] = ()) -> Path:
    return verilator.build_observed(config, FOLDERS, CORE, observers)


class Fast:
    name = "fast"
    counts_cycles = runs_corev = True
    shows_signals = False
    folders: tuple[str, ...] = FOLDERS

    def tool_versions(self) -> dict[str, str]:
        return verilator.tool_versions()

    def prepare(self, job: Job) -> Simulator:
        return Simulator(build_model(job.config, job.observers))

    def fault_pc(self, simulator: Simulator, job: Job, report: dict[str, Any]) -> int:
        return int(report["fault"]["pc"])
