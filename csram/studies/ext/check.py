"""Takes an extension through the steps of `csram ext check`, in order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from csram.records.counts import Config
from csram.records.ext import SIDES, Benchmark, ExtCheck, Side
from csram.sim import verilator
from csram.sim.job import DEFAULT_SIM, Job
from csram.studies.ext.trial import Trial, check_same_job, run_benchmark
from csram.studies.process import Process
from csram.support.tasks import Task, Watcher, run_tasks
from csram.workloads.program import UserProgram

STEPS = ("lint", "test", "benchmark", "synth")
OnStep = Callable[[str, ExtCheck], None]


def check_extension(
    trial: Trial,
    stream: tuple[int, int] | None,
    benchmark: UserProgram | None,
    process: Process | None,
    sim: str,
    watcher: Watcher,
    on_step: OnStep,
) -> ExtCheck:
    """`stream` is the random test's length and seed. A step that is given None is left out."""
    jobs = trial.benchmark_jobs(benchmark, sim) if benchmark else []
    check = ExtCheck(
        extension=trial.extension.name,
        config=Config.of(trial.after),
        cflags=list(benchmark.flags) if benchmark else [],
        tools=dict(verilator.tool_versions()),
    )
    both = f"{trial.before.name} and {trial.after.name}"
    trial.lint()
    on_step("lint", check)
    if stream:
        watcher.say(f"test: building a testbench, and running {stream[0]:,} random instructions")
        (test,) = run_tasks([Task("test", lambda _: trial.test(*stream))], watcher)
        check = check.model_copy(update={"test": test})
        on_step("test", check)
    if benchmark:
        watcher.say(f"benchmark: building and running {both}")
        check = check.model_copy(update={"benchmark": _runs(benchmark, jobs, None, watcher)})
        on_step("benchmark", check)
    if benchmark and process:
        watcher.say(f"synth: synthesizing and timing {both}; the first time takes minutes")
        synthesis = trial.price(process.flow(), watcher)
        watcher.say("synth: running the benchmark again, for its energy")
        on_rtl = [replace(job, sim=DEFAULT_SIM) for job in jobs]
        priced = _runs(benchmark, on_rtl, process, watcher)
        check = check.model_copy(update={"benchmark": priced, "synthesis": synthesis})
        on_step("synth", check)
    return check


def _runs(
    benchmark: UserProgram, jobs: Sequence[Job], energy: Process | None, watcher: Watcher
) -> dict[Side, Benchmark]:
    tasks = [Task(job.config.name, partial(run_benchmark, benchmark, job, energy)) for job in jobs]
    runs = run_tasks(tasks, watcher)
    check_same_job(*runs)
    return {
        side: Benchmark.model_validate(
            {"config": run.config, "sim": run.sim, "regions": run.point().ops, "tools": run.tools}
        )
        for side, run in zip(SIDES, runs, strict=True)
    }
