"""The cycle-accurate simulator: the SoC's RTL, built by Verilator."""

from collections.abc import Sequence
from importlib.metadata import version as package_version
from pathlib import Path

from csram import tools
from csram.config import HardwareConfig
from csram.hardware import PINNED_PACKAGES, SOC_FOLDERS, build_verilated, source_tree
from csram.sim import probes
from csram.sim.job import Job, Observer
from csram.sim.process import Simulator

CORE = "csram:sim:verilator"
FOLDERS = (*SOC_FOLDERS, "sim/host", "sim/verilator", probes.FOLDER)


def build_model(config: HardwareConfig, observers: Sequence[Observer] = ()) -> Path:
    tree, defines = source_tree(config, FOLDERS), dict[str, int]()
    for observer in observers:
        tree |= observer.files
        defines |= observer.defines
    target = "waves" if "WAVES" in defines else "sim"
    return build_verilated(tree, CORE, "Vsim_top", target, defines)


def prepare(job: Job) -> Simulator:
    return Simulator(build_model(job.config, job.observers), tool_versions())


def tool_versions() -> dict[str, str]:
    return {"verilator": tools.version("verilator")} | {
        name: package_version(name) for name in PINNED_PACKAGES
    }
