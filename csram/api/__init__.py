"""csram from Python: a function for each command, which returns the command's record.

    from csram import api
    run = api.run(["my.c"], hw="full", line_bits=256, load={"x": array}, dump=["y"])
    run.regions["name"].cycles, run.arrays["y"]

Nothing is printed. Bad input raises InputError, and a fault or a wrong result RunError.
The names below are the interface; this package's modules are not. docs/reference/python.md is
the manual.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["bench", "cache", "compare", "config", "doctor", "ext_check", "ext_new", "kem"]
__all__ += ["leakage", "load", "matmul", "report", "rtl", "run", "sweep", "synth"]
__all__ += ["Bench", "Cache", "Comparison", "Examination", "ExtCheck", "Failure", "KemRun"]
__all__ += ["Leakage", "MatmulRun", "ProgramRun", "Report", "Sweep", "Synthesis"]
__all__ += ["CsramError", "InputError", "RunError", "Watcher"]

# A name is imported when it is first used, so that a run does not wait for the report's libraries.
_NAMES = {
    "csram.api.caches": "cache",
    "csram.api.comparisons": "compare",
    "csram.api.extensions": "ext_check ext_new",
    "csram.api.hardware": "config rtl synth",
    "csram.api.host": "bench doctor",
    "csram.api.kems": "kem",
    "csram.api.products": "matmul",
    "csram.api.programs": "run",
    "csram.api.reports": "Report load report",
    "csram.api.side_channels": "leakage",
    "csram.api.sweeps": "sweep",
    "csram.records.ext": "ExtCheck",
    "csram.records.host": "Bench Cache Examination",
    "csram.records.kem": "KemRun",
    "csram.records.leakage": "Leakage",
    "csram.records.matmul": "MatmulRun",
    "csram.records.program": "ProgramRun",
    "csram.records.sweep": "Comparison Failure Sweep",
    "csram.records.synthesis": "Synthesis",
    "csram.support.errors": "CsramError InputError RunError",
    "csram.support.tasks": "Watcher",
}

if TYPE_CHECKING:
    from csram.api.caches import cache
    from csram.api.comparisons import compare
    from csram.api.extensions import ext_check, ext_new
    from csram.api.hardware import config, rtl, synth
    from csram.api.host import bench, doctor
    from csram.api.kems import kem
    from csram.api.products import matmul
    from csram.api.programs import run
    from csram.api.reports import Report, load, report
    from csram.api.side_channels import leakage
    from csram.api.sweeps import sweep
    from csram.records.ext import ExtCheck
    from csram.records.host import Bench, Cache, Examination
    from csram.records.kem import KemRun
    from csram.records.leakage import Leakage
    from csram.records.matmul import MatmulRun
    from csram.records.program import ProgramRun
    from csram.records.sweep import Comparison, Failure, Sweep
    from csram.records.synthesis import Synthesis
    from csram.support.errors import CsramError, InputError, RunError
    from csram.support.tasks import Watcher
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES.items():
            if name in names.split():
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
