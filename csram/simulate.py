"""Runs one program on a simulator, and returns one result record."""

from csram.errors import RunError
from csram.sim import spike, verilator
from csram.sim.faults import describe_fault
from csram.sim.job import Job, Observer
from csram.sim.memory import Memory
from csram.sim.process import OnConsole, OnProgress, execute
from csram.sim.result import RunResult, read_result

__all__ = ["SIMULATORS", "Job", "Observer", "OnConsole", "OnProgress", "RunResult", "simulate"]

_PREPARE = {"verilator": verilator.prepare, "spike": spike.prepare}
SIMULATORS = tuple(_PREPARE)


def simulate(
    job: Job, on_progress: OnProgress | None = None, on_console: OnConsole | None = None
) -> RunResult:
    """Raises RunError on a fault. `on_progress` hears the cycles simulated so far."""
    memory = Memory.before(job)
    simulator = _PREPARE[job.sim](job)
    report = execute(simulator, job, memory, on_progress, on_console)
    if fault := report.get("fault"):
        if job.sim == "spike" and fault["kind"] == "jump":
            fault["pc"] = spike.last_pc(simulator, job, instructions=report["counters"][1])
        raise RunError(describe_fault(job, fault, memory))
    return read_result(job, report, memory, simulator.tools)
