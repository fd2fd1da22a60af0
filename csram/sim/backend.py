"""What a simulator must provide, and what it says that it can do."""

from typing import Any, Protocol

from csram.sim.job import Job
from csram.sim.process import Simulator


class Backend(Protocol):
    name: str
    counts_cycles: bool  # and the C-SRAM's activity; otherwise only instructions
    shows_signals: bool  # to observers: profiles, traces, waves, timelines and energy
    runs_corev: bool
    folders: tuple[str, ...]  # the sources that it is built from

    def tool_versions(self) -> dict[str, str]: ...

    def prepare(self, job: Job) -> Simulator:
        """Builds the model for the job's hardware."""

    def fault_pc(self, simulator: Simulator, job: Job, report: dict[str, Any]) -> int:
        """The address of the instruction that caused the fault in this report."""
