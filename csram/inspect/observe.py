"""Runs a job with the observers of sim/inspect attached."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from csram.build.hardware import source_tree
from csram.inspect import profile, trace
from csram.inspect.profile import Profile, read_profile
from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.support.errors import InputError
from csram.support.names import name_bytes, name_text
from csram.support.scratch import scratch_folder
from csram.support.writing import drafting, write_file

FOLDER = "sim/inspect"


@dataclass(frozen=True)
class Inspection:
    profile: bool = False
    trace: Path | None = None
    waves: Path | None = None
    # All three see only these cycles, both ends included, and only while the region is open.
    first: int | None = None
    last: int | None = None
    region: str | None = None
    stacks: Path | None = None  # the profile's, folded for a flame graph

    def __post_init__(self) -> None:
        narrowed = any(each is not None for each in (self.first, self.last, self.region))
        if narrowed and not (self.profile or self.trace or self.waves):
            raise InputError("--cycles and --region need --profile, --trace or --waves")
        first = self.first or 0
        if first < 0 or (self.last is not None and first > self.last):
            raise InputError("--cycles: the first cycle is after the last, or below zero")

    @property
    def files(self) -> list[Path]:
        return list(filter(None, (self.trace, self.waves, self.stacks)))

    def _observer(self, job: Job, name: str, option: str, path: Path) -> Observer:
        region = self.region and os.fsdecode(name_bytes(self.region))
        window = {"first": self.first, "last": self.last, "region": region}
        options: dict[str, str | int] = {k: v for k, v in window.items() if v is not None}
        options[option] = str(path.absolute())
        # Waveforms slow the model and its build far more than the other two do.
        defines = {"INSPECT": 1} | ({"WAVES": 1} if name == "waves" else {})
        return Observer(name, options, defines, source_tree(job.config, [FOLDER]))

    @contextmanager
    def attached(self, job: Job) -> Iterator[tuple[Job, list[Callable[[], None]]]]:
        """The job to simulate, and what writes its files once the simulator has closed them."""
        with scratch_folder() as scratch, ExitStack() as stack:
            functions, events = scratch / "functions", scratch / "events"
            observers, writers = list(job.observers), list[Callable[[], None]]()
            if self.profile:
                functions.write_bytes(profile.function_table(job.program))
                observers.append(self._observer(job, "profile", "functions", functions))
            if self.waves:
                draft = stack.enter_context(drafting(self.waves))
                observers.append(self._observer(job, "waves", "file", draft.path))
                writers.append(draft.finish)
            if self.trace:
                observers.append(self._observer(job, "trace", "file", events))
                writers.append(trace.trace_writer(job, events, self.trace))
            yield replace(job, observers=tuple(observers)), writers

    def read(self, job: Job, result: RunResult) -> tuple[Profile | None, list[Callable[[], None]]]:
        """The profile, and what writes its stacks."""
        self._check(result)
        found = read_profile(job, result) if self.profile else None
        if not (found and self.stacks):
            return found, []
        return found, [partial(write_file, self.stacks, found.folded_stacks())]

    def _check(self, result: RunResult) -> None:
        """Refuses a window that the run never reached."""
        if self.region is not None and name_text(name_bytes(self.region)) not in result.regions:
            known = ", ".join(result.regions) or "none"
            raise InputError(f"the run has no region '{self.region}'; its regions: {known}")
        if self.first and result.cycles and self.first >= result.cycles:
            raise InputError(f"the run ends after {result.cycles:,} cycles, before {self.first:,}")
