"""The steps that take an extension from its source files to its gain and its price."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from csram.build.hardware import rtl_sources
from csram.config import HardwareConfig
from csram.isa.table import Extension, find_extension
from csram.model.machine import Model
from csram.records.ext import SIDES, ExtSynthesis, StreamTest, Unit
from csram.records.program import ProgramRun
from csram.sim.job import DEFAULT_SIM, Job
from csram.studies.measure import simulate_priced
from csram.studies.process import Process
from csram.support import tools
from csram.support.errors import InputError, RunError
from csram.support.tasks import OnProgress, Task, Watcher, run_tasks
from csram.verify.check import check_streams, small
from csram.verify.testbench import Testbench
from csram.workloads.program import UserProgram

if TYPE_CHECKING:
    from csram.synth.cost import Flow, SocCost

BENCHMARK = "benchmark.c"


@dataclass(frozen=True)
class Trial:
    """One extension, and the same hardware without and with it."""

    extension: Extension
    before: HardwareConfig
    after: HardwareConfig

    @classmethod
    def of(cls, folder: str, before: HardwareConfig) -> Self:
        _, extension = find_extension(folder)
        if before.isa.has(extension.name):
            raise InputError(f"{before.name} has {extension.name} already: choose another --hw")
        trial = cls(extension, before, before.with_extension(folder))
        Model(small(trial.after))  # refuses a clash, or a model.py that does not load
        return trial

    def lint(self) -> None:
        tools.version("verilator")
        files = rtl_sources(self.after, "csram")
        verilator = ["verilator", "--lint-only", "-Wall", "--error-limit", "3", "--top", "csram"]
        # Bare names keep the cache's paths out of the messages.
        names = [path.name for path in files]
        what = f"linting {self.extension.folder}"
        tools.run_tool([*verilator, *names], what, files[0].parent, InputError)

    def test(self, instructions: int, seed: int) -> StreamTest:
        """Raises MismatchError where the RTL and the model differ."""
        testbench = Testbench.build(small(self.after))
        tally = check_streams(testbench, instructions, seed, [self.extension.name])
        runs = {
            instruction.mnemonic(mode): tally.forms[instruction.opcode, bits]
            for instruction in self.extension.instructions
            for mode, bits in instruction.modes.items()
        }
        if missed := [mnemonic for mnemonic, count in runs.items() if not count]:
            raise RunError(f"the streams never ran {', '.join(missed)}: raise --instructions")
        return StreamTest(instructions=tally.instructions, runs=runs)

    def benchmark(self, flags: tuple[str, ...], max_cycles: int) -> UserProgram:
        path = self.extension.folder / BENCHMARK
        if not path.is_file():
            raise InputError(f"there is no {path}: write one, or pass --stop-after test")
        return UserProgram((path,), flags, max_cycles=max_cycles, anchored=True)

    def benchmark_jobs(self, benchmark: UserProgram, sim: str = DEFAULT_SIM) -> list[Job]:
        jobs = [_job(benchmark, config, sim) for config in (self.before, self.after)]
        if jobs[0].program.segments == jobs[1].program.segments:
            raise InputError(
                f"{benchmark.name} compiles to the same program with the extension as without:"
                f" choose its code with `#if CSRAM_HAS_{self.extension.name.upper()}`"
            )
        return jobs

    def price(self, flow: "Flow", watcher: Watcher) -> ExtSynthesis:
        # The Liberty parser is slow to import, and the earlier steps start without it.
        from csram.synth.cost import price_soc, price_unit, tool_versions

        def task(config: HardwareConfig) -> "Task[SocCost]":
            return Task(config.name, lambda _: price_soc(config, flow))

        priced = run_tasks([task(self.before), task(self.after)], watcher)
        socs = dict(zip(SIDES, priced, strict=True))
        unit = (
            price_unit(self.after, flow, self.extension.name) if self.extension.file.rtl else None
        )
        return ExtSynthesis(
            clock_limits_ns={side: soc.clock_limits_ns for side, soc in socs.items()},
            soc={side: soc.timing for side, soc in socs.items()},
            unit=Unit.model_validate(unit) if unit else None,
            tools=dict(tool_versions()),
        )


def _job(benchmark: UserProgram, config: HardwareConfig, sim: str) -> Job:
    try:
        return benchmark.job(config, sim)
    except InputError as error:
        raise InputError(f"for {config.name}, {error}") from None


def run_benchmark(
    benchmark: UserProgram, job: Job, energy: Process | None, on_progress: OnProgress | None = None
) -> ProgramRun:
    """Raises RunError unless the benchmark passes its own check."""
    what = f"{BENCHMARK} on {job.config.name}"
    try:
        run = benchmark.record(job, *simulate_priced(job, energy, on_progress))
    except RunError as error:
        raise RunError(f"{what}: {error}") from None
    if run.exit_code:
        raise RunError(f"{what} returned {run.exit_code}\n{run.console}".strip())
    if not run.regions:
        raise InputError(f"{what} measures nothing: call csram_region_begin and csram_region_end")
    return run


def check_same_job(before: ProgramRun, after: ProgramRun) -> None:
    """Figures are compared only if both builds did the same thing."""
    for what, without, with_it in (
        ("has the regions", sorted(before.regions), sorted(after.regions)),
        ("prints", before.console, after.console),
    ):
        if without != with_it:
            raise RunError(
                f"{BENCHMARK} {what} {without!r} without the extension, but {with_it!r} with it"
            )
