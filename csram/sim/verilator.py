"""The cycle-accurate simulator: the SoC's RTL, built by Verilator."""

from importlib.metadata import version as package_version
from pathlib import Path

from csram import tools
from csram.config import HardwareConfig
from csram.hardware import PINNED_PACKAGES, SOC_FOLDERS, build_verilated, source_tree
from csram.sim.job import Job

FOLDERS = (*SOC_FOLDERS, "sim/host", "sim/verilator")


def build_model(config: HardwareConfig) -> Path:
    return build_verilated(source_tree(config, FOLDERS), "csram:sim:verilator", "Vsim_top")


def command(job: Job, folder: Path) -> list[str | Path]:
    tohost = job.program.symbols.get("tohost")
    options = {
        "folder": folder,
        "entry": job.program.entry,
        "tohost": tohost.address if tohost else 0,
        "max_cycles": job.max_cycles,
    }
    return [build_model(job.config), *(f"+{key}={value}" for key, value in options.items())]


def tool_versions() -> dict[str, str]:
    return {"verilator": tools.version("verilator")} | {
        name: package_version(name) for name in PINNED_PACKAGES
    }
