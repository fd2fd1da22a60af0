"""The fast simulator: Spike's library runs the program, with the Verilated C-SRAM as a device."""

import shutil
from dataclasses import replace
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from elftools.elf.elffile import ELFFile

from csram import tools
from csram.config import HardwareConfig
from csram.errors import InputError
from csram.hardware import CSRAM_FOLDERS, Library, build_verilated, source_tree
from csram.sim import verilator
from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.sim.process import Simulator, execute

FOLDERS = (*CSRAM_FOLDERS, "sim/host", "sim/spike")
_LIBRARY = "lib/libriscv.so"


def find_spike() -> Library:
    """The installation of a `spike` on PATH if it has its library, or else the Python package's."""
    on_path = shutil.which("spike")
    prefix = Path(on_path).resolve().parents[1] if on_path else None
    if not prefix or not (prefix / _LIBRARY).exists():
        try:
            prefix = Path(str(distribution("spike").locate_file("riscv/data")))
        except PackageNotFoundError:
            raise InputError(
                f"Spike is not installed: put one on PATH, with its {_LIBRARY} and headers, or"
                " install csram with its extra `spike` (x86-64 Linux, Python up to 3.12)"
            ) from None
    return Library("spike", prefix, tools.version(str(prefix / "bin/spike")))


@cache
def abi_defines(spike: Library) -> dict[str, int]:
    """Our C++ must use the same one of libstdc++'s two string types as the library does."""
    with (spike.prefix / _LIBRARY).open("rb") as file:
        names = ELFFile(file).get_section_by_name(".dynstr")
        tagged = names is not None and b"mmio_device_mapB5cxx11" in names.data()
    return {"_GLIBCXX_USE_CXX11_ABI": int(tagged)}


def build_model(config: HardwareConfig) -> Path:
    if config.corev:
        raise InputError(
            f"Spike does not know the CORE-V extensions of the hardware {config.name}:"
            " use --sim verilator"
        )
    spike, tree = find_spike(), source_tree(config, FOLDERS)
    return build_verilated(
        tree, "csram:sim:spike", "Vcsram", defines=abi_defines(spike), libraries=[spike]
    )


def prepare(job: Job) -> Simulator:
    if job.observers:
        raise InputError(f"{job.observers[0].name} needs the RTL's cycles: use --sim verilator")
    model, spike = build_model(job.config), find_spike()
    versions = verilator.tool_versions() | {"spike": spike.version}
    return Simulator(model, versions, {"LD_LIBRARY_PATH": str(spike.prefix / "lib")})


def last_pc(simulator: Simulator, job: Job, instructions: int) -> int:
    """Spike forgets where a jump came from, so this repeats the run up to that instruction."""
    shorter = replace(job, max_cycles=instructions)
    return int(execute(simulator, shorter, Memory.before(job))["fault"]["pc"])
