"""Runs one program on a simulator, and returns its counts."""

from csram.sim.backends import find_backend, require_core, require_observer
from csram.sim.bounds import bounds_answerer
from csram.sim.faults import describe_fault
from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.sim.process import OnConsole, execute
from csram.sim.result import RunResult, read_result
from csram.support.errors import RunError
from csram.support.tasks import OnProgress


def simulate(
    job: Job, on_progress: OnProgress | None = None, on_console: OnConsole | None = None
) -> RunResult:
    """Raises RunError on a fault."""
    backend, memory = find_backend(job.sim), Memory.before(job)
    require_core(job.sim, job.config.name, job.config.corev)
    for observer in job.observers:
        require_observer(job.sim, observer.name)
    simulator = backend.prepare(job)
    answerers = {"bounds": bounds_answerer(job)} if job.check_bounds else {}
    report = execute(simulator, job, memory, on_progress, on_console, answerers)
    if fault := report.get("fault"):
        located = fault | {"pc": backend.fault_pc(simulator, job, report)}
        raise RunError(describe_fault(job, located, memory))
    return read_result(job, report, memory, backend.tool_versions())
