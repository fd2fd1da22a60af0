"""`api.ext_new` and `api.ext_check`."""

import os
from pathlib import Path

from csram.api import arguments
from csram.api.arguments import File, Files, Hardware, Names
from csram.config import DEFAULT_CONFIG
from csram.records.ext import ExtCheck
from csram.sim.backends import find_backend
from csram.sim.job import DEFAULT_SIM
from csram.studies.ext.check import STEPS, OnStep, check_extension
from csram.studies.ext.scaffold import write_extension
from csram.studies.ext.trial import Trial
from csram.studies.process import Process
from csram.support.errors import InputError
from csram.support.tasks import SILENT, Watcher

TEST_INSTRUCTIONS = 20_000
BENCHMARK_MAX_CYCLES = 50_000_000


def ext_new(folder: File) -> list[Path]:
    """Writes a small working extension, named after its folder, and returns its files."""
    return write_extension(Path(folder))


def ext_check(
    folder: File,
    *,
    stop_after: str = STEPS[-1],
    cflags: Names = (),
    hw: Hardware = DEFAULT_CONFIG,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
    instructions: int = TEST_INSTRUCTIONS,
    seed: int = 0,
    max_cycles: int = BENCHMARK_MAX_CYCLES,
    sim: str = DEFAULT_SIM,
    tech: File | None = None,
    download: bool = False,
    clock_ns: float | None = None,
    watcher: Watcher = SILENT,
    on_step: OnStep = lambda _step, _check: None,
) -> ExtCheck:
    """Lints, tests, benchmarks and synthesizes. `on_step` hears the record after each of these."""
    if stop_after not in STEPS:
        raise InputError(f"--stop-after takes {', '.join(STEPS)}; not {stop_after!r}")
    steps = STEPS[: STEPS.index(stop_after) + 1]
    sim = arguments.simulator(sim)
    if "benchmark" in steps and not find_backend(sim).counts_cycles:
        raise InputError(f"the benchmark compares cycles, and --sim {sim} counts none")
    stream = (
        arguments.within("--instructions", instructions, 1),
        arguments.within("--seed", seed, 0),
    )
    # Whatever can be refused quickly is refused before the first long build.
    before = arguments.hardware(hw, line_bits, banks, ext).load(DEFAULT_CONFIG)
    trial, flags = Trial.of(os.fspath(folder), before), arguments.compiler_flags(cflags)
    return check_extension(
        trial,
        stream if "test" in steps else None,
        trial.benchmark(flags, max_cycles) if "benchmark" in steps else None,
        Process.find(arguments.text(tech), download, clock_ns) if "synth" in steps else None,
        sim,
        watcher,
        on_step,
    )
