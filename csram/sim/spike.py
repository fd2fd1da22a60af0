"""Spike's library runs the program, with the Verilated C-SRAM as a device. It counts no cycles."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from csram.build.hardware import CSRAM_FOLDERS, Library, build_verilated, source_tree
from csram.config import HardwareConfig
from csram.sim import verilator
from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.sim.process import Simulator, execute
from csram.sim.spike_library import LIBRARY, find_spike

FOLDERS = (*CSRAM_FOLDERS, "sim/host", "sim/spike")


@cache
def abi_defines(spike: Library) -> dict[str, int]:
    """Our C++ must use the same one of libstdc++'s two string types as the library does."""
    from elftools.elf.elffile import ELFFile  # slow to import

    with (spike.prefix / LIBRARY).open("rb") as file:
        names = ELFFile(file).get_section_by_name(".dynstr")
        tagged = names is not None and b"mmio_device_mapB5cxx11" in names.data()
    return {"_GLIBCXX_USE_CXX11_ABI": int(tagged)}


def build_model(config: HardwareConfig) -> Path:
    spike, tree = find_spike(), source_tree(config, FOLDERS)
    return build_verilated(
        tree, "csram:sim:spike", "Vcsram", defines=abi_defines(spike), libraries=[spike]
    )


class Spike:
    name = "spike"
    counts_cycles = shows_signals = runs_corev = False
    folders: tuple[str, ...] = FOLDERS

    def tool_versions(self) -> dict[str, str]:
        return verilator.tool_versions() | {"spike": find_spike().version}

    def prepare(self, job: Job) -> Simulator:
        model = build_model(job.config)
        return Simulator(model, {"LD_LIBRARY_PATH": str(find_spike().prefix / "lib")})

    def fault_pc(self, simulator: Simulator, job: Job, report: dict[str, Any]) -> int:
        """Spike forgets where a jump came from, so this repeats the run up to that instruction."""
        if report["fault"]["kind"] == "jump":
            settings = {**job.settings, "max_instructions": report["counters"][1]}
            shorter = replace(job, settings=settings, check_bounds=False)
            report = execute(simulator, shorter, Memory.before(job))
        return int(report["fault"]["pc"])
