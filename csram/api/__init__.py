"""csram from Python: a function for each command, which returns the command's record.

    from csram import api
    run = api.run(["my.c"], hw="full", line_bits=256, load={"x": array}, dump=["y"])
    run.regions["name"].cycles, run.arrays["y"]

Nothing is printed. Bad input raises InputError, and a fault or a wrong result RunError.
docs/python.md is the manual. The names below are the interface; this package's modules are not.
"""

from csram.api.comparisons import compare, sweep
from csram.api.extensions import ext_check, ext_new
from csram.api.hardware import config, rtl, synth
from csram.api.host import bench, doctor
from csram.api.kems import kem, leakage
from csram.api.products import matmul
from csram.api.programs import run
from csram.api.reports import Report, load, report
from csram.records.ext import ExtCheck
from csram.records.host import Bench, Examination
from csram.records.kem import KemRun
from csram.records.leakage import Leakage
from csram.records.matmul import MatmulRun
from csram.records.program import ProgramRun
from csram.records.sweep import Comparison, Failure, Sweep
from csram.records.synthesis import Synthesis
from csram.support.errors import CsramError, InputError, RunError
from csram.support.tasks import Watcher

__all__ = ["bench", "compare", "config", "doctor", "ext_check", "ext_new", "kem", "leakage"]
__all__ += ["load", "matmul", "report", "rtl", "run", "sweep", "synth"]
__all__ += ["Bench", "Comparison", "Examination", "ExtCheck", "Failure", "KemRun", "Leakage"]
__all__ += ["MatmulRun", "ProgramRun", "Report", "Sweep", "Synthesis"]
__all__ += ["CsramError", "InputError", "RunError", "Watcher"]
