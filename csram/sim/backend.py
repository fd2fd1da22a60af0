"""What a simulator must provide, and what it says that it can do."""

from typing import Any, Protocol

from csram.sim.job import Job
from csram.sim.process import Simulator


class Backend(Protocol):
    name: str
    counts_cycles: bool  # with activity, timelines, profiles and traces; else only instructions
    shows_signals: bool  # all of the RTL's, for waves, energy and leakage
    runs_corev: bool
    folders: tuple[str, ...]  # the sources that it is built from

    def tool_versions(self) -> dict[str, str]: ...

    def prepare(self, job: Job) -> Simulator:
        """Builds the model for the job's hardware."""

    def fault_pc(self, simulator: Simulator, job: Job, report: dict[str, Any]) -> int:
        """The address of the instruction that caused the fault in this report."""
