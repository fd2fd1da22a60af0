"""The reference simulator: the SoC's RTL, built by Verilator."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from csram import __version__
from csram.build.hardware import SOC_FOLDERS, build_verilated, pinned_versions, source_tree
from csram.config import HardwareConfig
from csram.sim import probes
from csram.sim.job import DEFAULT_SIM, Job, Observer
from csram.sim.process import Simulator
from csram.support import tools

CORE = "csram:sim:verilator"
FOLDERS = (*SOC_FOLDERS, "sim/host", "sim/harness", "sim/verilator", probes.FOLDER)


def build_observed(
    config: HardwareConfig, folders: Sequence[str], core: str, observers: Sequence[Observer]
) -> Path:
    """A model on sim/harness, with the files and defines that these observers need."""
    tree, defines = source_tree(config, folders), dict[str, int]()
    for observer in observers:
        tree |= observer.files
        defines |= observer.defines
    target = "waves" if "WAVES" in defines else "sim"
    return build_verilated(tree, core, "Vsim_top", target, defines)


def build_model(config: HardwareConfig, observers: Sequence[Observer] = ()) -> Path:
    return build_observed(config, FOLDERS, CORE, observers)


def tool_versions() -> dict[str, str]:
    return {"csram": __version__, "verilator": tools.version("verilator")} | pinned_versions()


class Verilator:
    name = DEFAULT_SIM
    counts_cycles = shows_signals = runs_corev = True
    folders: tuple[str, ...] = FOLDERS

    def tool_versions(self) -> dict[str, str]:
        return tool_versions()

    def prepare(self, job: Job) -> Simulator:
        return Simulator(build_model(job.config, job.observers))

    def fault_pc(self, simulator: Simulator, job: Job, report: dict[str, Any]) -> int:
        return int(report["fault"]["pc"])
