"""Runs one program on a simulator, and returns its counts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from csram.sim.backends import find_backend, require_core, require_observer
from csram.sim.bounds import bounds_answerer
from csram.sim.faults import describe_fault
from csram.sim.job import Job, Observer
from csram.sim.memory import Memory
from csram.sim.process import Answerers, OnConsole, execute
from csram.sim.result import RunResult, read_result
from csram.sim.start_up import require_loads_to_survive
from csram.sim.warnings import Warnings
from csram.support.errors import RunError
from csram.support.tasks import SILENT, OnProgress


class Stopped(RunError):
    """A fault or a signal ended the run, and the simulator saved all that there was."""

    dumps: dict[str, bytes]
    by_signal: bool


class Debugger(Protocol):
    """Takes control of a run on the fast simulator."""

    observer: Observer  # gives the run a model that can be stopped

    def answerers(self, others: Answerers) -> Answerers: ...


def simulate(
    job: Job,
    on_progress: OnProgress | None = None,
    on_console: OnConsole | None = None,
    debugger: Debugger | None = None,
    say: Callable[[str], None] = SILENT.say,
) -> RunResult:
    """Raises Stopped on a fault. `say` hears each warning as it arises."""
    backend, memory = find_backend(job.sim), Memory.before(job)
    require_core(job.sim, job.config.name, job.config.corev)
    for observer in job.observers:
        require_observer(job.sim, observer.name)
    require_loads_to_survive(job, simulate)
    answerers: Answerers = {"bounds": bounds_answerer(job)} if job.check_bounds else {}
    if debugger:
        job = replace(job, observers=(*job.observers, debugger.observer))
        answerers = debugger.answerers(answerers)
    simulator = backend.prepare(job)
    warnings = Warnings(job, say, on_progress)
    report = execute(
        simulator, job, memory, warnings.progress, on_console, answerers, warnings.trap
    )
    if fault := report.get("fault"):
        located = fault | {"pc": backend.fault_pc(simulator, job, report)}
        message = describe_fault(job, located, memory)
        if "unwritten" in fault:
            raise RunError(message)  # its files are incomplete, and must replace none
        stopped = Stopped(message)
        stopped.dumps = {name: bytes(memory.of_symbol(job.program, name)) for name in job.dumps}
        stopped.by_signal = fault["kind"] == "interrupted"
        raise stopped
    if warnings.said:
        report["observed"]["warnings"] = warnings.said  # for a result that is cached
    return read_result(job, report, memory, backend.tool_versions())
