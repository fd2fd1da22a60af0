"""The steps that take an extension from its source files to its gain and its price."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from csram import tools
from csram.config import HardwareConfig
from csram.errors import InputError, RunError
from csram.ext.report import Measurement, Price, StreamTest
from csram.firmware import Source, build_firmware
from csram.hardware import rtl_sources
from csram.isa.model import Model
from csram.isa.table import Extension, find_extension
from csram.simulate import Job, OnProgress, simulate
from csram.verify.check import check_streams, small
from csram.verify.testbench import Testbench

if TYPE_CHECKING:
    from csram.synth.cost import Flow
    from csram.synth.energy import Pricing

BENCHMARK = "benchmark.c"
_BENCHMARK_FLAGS = ("-O2",)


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
        return StreamTest(tally.instructions, runs)

    def benchmark_jobs(self, max_cycles: int) -> list[Job]:
        path = self.extension.folder / BENCHMARK
        if not path.is_file():
            raise InputError(f"there is no {path}: write one, or pass --stop-after test")
        jobs = [_job(path, config, max_cycles) for config in (self.before, self.after)]
        if jobs[0].program.segments == jobs[1].program.segments:
            raise InputError(
                f"{path} compiles to the same program with the extension as without:"
                f" choose its code with `#if CSRAM_HAS_{self.extension.name.upper()}`"
            )
        return jobs

    def price(self, flow: "Flow") -> Price:
        # The Liberty parser is slow to import, and the earlier steps start without it.
        from csram.synth.cost import price_soc, price_unit, tool_versions

        name = self.extension.name
        unit = price_unit(self.after, flow, name) if self.extension.file.rtl else None
        before, after = (price_soc(config, flow) for config in (self.before, self.after))
        return Price(before, after, unit, tool_versions())


def _job(path: Path, config: HardwareConfig, max_cycles: int) -> Job:
    try:
        program = build_firmware(config, [Source(path, _BENCHMARK_FLAGS, anchored=True)])
    except InputError as error:
        raise InputError(f"for {config.name}, {error}") from None
    return Job(program, config, max_cycles=max_cycles)


def measure(job: Job, pricing: "Pricing | None", on_progress: OnProgress | None) -> Measurement:
    """Raises RunError unless the benchmark passes its own check."""
    what = f"{BENCHMARK} on {job.config.name}"
    try:
        result, cost = (
            pricing.simulate(job, on_progress) if pricing else (simulate(job, on_progress), None)
        )
    except RunError as error:
        raise RunError(f"{what}: {error}") from None
    if result.exit_code:
        raise RunError(f"{what} returned {result.exit_code}\n{result.console}".strip())
    if not result.regions:
        raise InputError(f"{what} measures nothing: call csram_region_begin and csram_region_end")
    return Measurement(job.config, result, cost)


def check_same_job(before: Measurement, after: Measurement) -> None:
    """Figures are compared only if both builds did the same thing."""
    for what, without, with_it in (
        ("has the regions", sorted(before.result.regions), sorted(after.result.regions)),
        ("prints", before.result.console, after.result.console),
    ):
        if without != with_it:
            raise RunError(
                f"{BENCHMARK} {what} {without!r} without the extension, but {with_it!r} with it"
            )
