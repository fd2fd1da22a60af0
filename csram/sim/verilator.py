"""The cycle-accurate simulator: the SoC's RTL, built by Verilator."""

from importlib.metadata import version as package_version
from pathlib import Path

from csram import tools
from csram.config import HardwareConfig
from csram.hardware import PINNED_PACKAGES, SOC_FOLDERS, build_verilated, source_tree
from csram.sim import probes
from csram.sim.job import Job

FOLDERS = (*SOC_FOLDERS, "sim/host", "sim/verilator", probes.FOLDER)


def build_model(config: HardwareConfig, probed: tuple[str, ...] = ()) -> Path:
    tree = source_tree(config, FOLDERS) | probes.files(probed)
    return build_verilated(tree, "csram:sim:verilator", "Vsim_top")


def command(job: Job, folder: Path) -> list[str | Path]:
    tohost = job.program.symbols.get("tohost")
    options = {
        "folder": folder,
        "entry": job.program.entry,
        "tohost": tohost.address if tohost else 0,
        "max_cycles": job.max_cycles,
    }
    if job.sampling:
        options["sampling"] = job.sampling.folder
    model = build_model(job.config, job.sampling.probes if job.sampling else ())
    return [model, *(f"+{key}={value}" for key, value in options.items())]


def tool_versions() -> dict[str, str]:
    return {"verilator": tools.version("verilator")} | {
        name: package_version(name) for name in PINNED_PACKAGES
    }
