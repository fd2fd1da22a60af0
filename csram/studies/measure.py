"""Runs a workload's operations, with or without their energy, and checks each."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from csram.records.point import Run
from csram.sim.backends import require_core
from csram.sim.job import Job
from csram.sim.process import OnConsole
from csram.sim.result import RunResult
from csram.sim.run import simulate
from csram.studies.process import Process
from csram.support.errors import InputError
from csram.support.tasks import SILENT, OnProgress, Task, Watcher, run_tasks
from csram.synth.run_cost import RunCost
from csram.workloads.workload import AnySetup, AnyWorkload


def simulate_priced(
    job: Job,
    energy: Process | None,
    on_progress: OnProgress | None = None,
    on_console: OnConsole | None = None,
    say: Callable[[str], None] = SILENT.say,
) -> tuple[RunResult, RunCost | None]:
    if energy is None:
        return simulate(job, on_progress, on_console, say=say), None
    result, cost = energy.pricing().simulate(job, on_progress)
    if on_console:
        on_console(result.console.encode())
    for warning in result.observed.get("warnings", ()):
        say(warning)
    return result, cost


def chosen_operations(workload: AnyWorkload, names: Sequence[str]) -> list[str]:
    """In the workload's order; by default, all."""
    wanted = {name.casefold() for name in names}
    if unknown := wanted - set(workload.operations):
        known = ", ".join(workload.operations)
        raise InputError(f"{workload.name} has no operation {min(unknown)!r}: it has {known}")
    return [name for name in workload.operations if name in wanted or not wanted]


def measure(
    setups: Sequence[AnySetup],
    operations: Sequence[str],
    sim: str,
    energy: Process | None,
    watcher: Watcher,
) -> list[Run]:
    """A record for each setup. All their operations run in parallel."""
    for setup in setups:
        setup.workload.check_setup(setup)
        require_core(sim, setup.config.name, setup.config.corev)

    def perform(setup: AnySetup, operation: str, on_progress: OnProgress) -> Run:
        job = setup.workload.job(setup, operation, sim)
        run = setup.workload.check(
            setup, operation, job, *simulate_priced(job, energy, on_progress, say=watcher.say)
        )
        watcher.say(_announcement(setup.workload, run, operation))
        return run

    tasks = [
        Task(
            f"{setup.implementation.name} {operation}",
            partial(perform, setup, operation),
            setup.workload.rough_cycles(setup),
        )
        for setup in setups
        for operation in operations
    ]
    runs = iter(run_tasks(tasks, watcher))
    return [joined([next(runs) for _ in operations]) for _ in setups]


def joined(runs: Sequence[Run]) -> Run:
    """The operations of one point, as one record."""
    return reduce(lambda whole, later: whole.joined(later), runs)


def _announcement(workload: AnyWorkload, run: Run, operation: str) -> str:
    point = run.point()
    measured = point.ops[operation]
    unit = "instructions" if measured.cycles is None else "cycles"
    cost = f"{getattr(measured, unit):,} {unit}"
    if workload.main_phase:
        phase, _ = workload.main_phase
        cost += f" ({getattr(measured.phases[phase], unit):,} in {phase})"
    return f"{point.impl} {operation}: {cost}, {workload.verdict(point)}"
