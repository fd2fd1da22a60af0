"""Runs a job with the observers of sim/inspect attached."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from csram.build.hardware import source_tree
from csram.inspect import profile, trace
from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.support.errors import InputError, RunError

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

    def __post_init__(self) -> None:
        narrowed = any(each is not None for each in (self.first, self.last, self.region))
        if narrowed and not (self.profile or self.trace or self.waves):
            raise InputError("--cycles and --region need --profile, --trace or --waves")
        first = self.first or 0
        if first < 0 or (self.last is not None and first > self.last):
            raise InputError("--cycles: the first cycle is after the last, or below zero")

    def _observer(self, job: Job, name: str, option: str, path: Path) -> Observer:
        window = {"first": self.first, "last": self.last, "region": self.region}
        options: dict[str, str | int] = {k: v for k, v in window.items() if v is not None}
        options[option] = str(path.absolute())
        # Waveforms slow the model and its build far more than the other two do.
        defines = {"INSPECT": 1} | ({"WAVES": 1} if name == "waves" else {})
        return Observer(name, options, defines, source_tree(job.config, [FOLDER]))

    @contextmanager
    def attached(self, job: Job) -> Iterator[Job]:
        """The job to simulate. Its trace is written on leaving, after a fault too."""
        with tempfile.TemporaryDirectory(prefix="csram-") as scratch:
            functions, events = Path(scratch, "functions"), Path(scratch, "events")
            observers = list(job.observers)
            if self.profile:
                functions.write_bytes(profile.function_table(job.program))
                observers.append(self._observer(job, "profile", "functions", functions))
            if self.trace:
                observers.append(self._observer(job, "trace", "file", events))
            if self.waves:
                observers.append(self._observer(job, "waves", "file", self.waves))
            fault = None
            try:
                yield replace(job, observers=tuple(observers))
            except RunError as error:
                fault = error
            if self.trace and events.exists():
                trace.write_trace(job, events, self.trace)
            if fault:
                raise fault

    def check(self, result: RunResult) -> None:
        """Refuses a window that the run never reached, and a file that could not be written."""
        if self.region is not None and self.region not in result.regions:
            known = ", ".join(result.regions) or "none"
            raise InputError(f"the run has no region '{self.region}'; its regions: {known}")
        if self.first and result.cycles and self.first >= result.cycles:
            raise InputError(f"the run ends after {result.cycles:,} cycles, before {self.first:,}")
        for name, path in (("trace", self.trace), ("waves", self.waves)):
            if path and result.observed[name] is None:
                raise InputError(f"cannot write the {name} for {path}")
