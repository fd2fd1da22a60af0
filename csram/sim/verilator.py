"""The cycle-accurate simulator: the SoC's RTL, built by Verilator."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version as package_version
from pathlib import Path
from typing import Any

from csram import __version__
from csram.build.hardware import PINNED_PACKAGES, SOC_FOLDERS, Trainer, build_verilated, source_tree
from csram.config import HardwareConfig
from csram.sim import probes
from csram.sim.job import DEFAULT_SIM, Job, Observer
from csram.sim.memory import Memory
from csram.sim.process import Simulator, execute
from csram.support import tools

CORE = "csram:sim:verilator"
FOLDERS = (*SOC_FOLDERS, "sim/host", "sim/verilator", probes.FOLDER)
TRAINING_CYCLES = 500_000


def trainer(job: Job) -> Trainer | None:
    """A long job's opening cycles guide the compiler, unless it asks for a special build."""
    if not job.is_long or any(observer.defines for observer in job.observers):
        return None
    opening = replace(job, max_cycles=TRAINING_CYCLES, observers=())
    return lambda executable: execute(Simulator(executable), opening, Memory.before(opening))


def build_model(
    config: HardwareConfig, observers: Sequence[Observer] = (), train: Trainer | None = None
) -> Path:
    tree, defines = source_tree(config, FOLDERS), dict[str, int]()
    for observer in observers:
        tree |= observer.files
        defines |= observer.defines
    target = "waves" if "WAVES" in defines else "sim"
    return build_verilated(tree, CORE, "Vsim_top", target, defines, train=train)


def tool_versions() -> dict[str, str]:
    return {"csram": __version__, "verilator": tools.version("verilator")} | {
        name: package_version(name) for name in PINNED_PACKAGES
    }


class Verilator:
    name = DEFAULT_SIM
    counts_cycles = shows_signals = runs_corev = True
    folders: tuple[str, ...] = FOLDERS

    def tool_versions(self) -> dict[str, str]:
        return tool_versions()

    def prepare(self, job: Job) -> Simulator:
        return Simulator(build_model(job.config, job.observers, trainer(job)))

    def fault_pc(self, simulator: Simulator, job: Job, report: dict[str, Any]) -> int:
        return int(report["fault"]["pc"])
