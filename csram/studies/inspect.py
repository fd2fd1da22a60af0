"""Runs one operation of a workload with a profile, a trace or waveforms."""

from functools import partial

from csram.inspect.observe import Inspection
from csram.records.point import Run
from csram.sim.backends import require_core
from csram.sim.run import Stopped, simulate
from csram.support.errors import InputError, RunError, keeping
from csram.support.tasks import Task, Watcher, run_tasks
from csram.support.writing import salvage, write_all
from csram.workloads.workload import AnySetup


def inspect(
    setup: AnySetup, operation: str, sim: str, inspection: Inspection, watcher: Watcher
) -> Run:
    """The trace and the waves of a run that goes wrong are written too."""
    require_core(sim, setup.config.name, setup.config.corev)
    workload = setup.workload
    job = workload.job(setup, operation, sim)
    with inspection.attached(job) as (observed, writers):
        work = partial(simulate, observed, say=watcher.say)
        task = Task(f"{setup.implementation.name} {operation}", work, workload.rough_cycles(setup))
        try:
            (result,) = run_tasks([task], watcher)
        except Stopped:  # after any other error, the simulator has left no whole files
            salvage(writers, watcher.say)
            raise
        try:
            run = workload.check(setup, operation, job, result, None)
        except (RunError, InputError):  # the second if the firmware refuses its input
            salvage(writers, watcher.say)
            raise
        profile, stack_writers = inspection.read(job, result)
        run = run.model_copy(update={"profile": profile})
        with keeping(run):
            write_all([*stack_writers, *writers])
    return run
