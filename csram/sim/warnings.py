"""Words what is likely to be a mistake in a program, while its run goes on."""

from collections.abc import Callable
from typing import Any

from csram.build.program import Program
from csram.sim.job import Job
from csram.support.tasks import OnProgress

NO_TOHOST = "no `tohost` symbol was found: a program that ends through one must not be stripped"
_VECTOR_ALIGNMENT = 256
_SUSPECT_CYCLES = 1_000_000


def place(program: Program, pc: int) -> str:
    function = program.function_at(pc)
    return f"pc {pc:#010x}" + (f" in {function}" if function else "")


def rounded_vector(job: Job, vector: int) -> str:
    rounded = vector - vector % _VECTOR_ALIGNMENT
    return (
        f"mtvec set to {vector:#010x}, which the core rounds down to {_VECTOR_ALIGNMENT} bytes"
        f" ({rounded:#010x}){', though Spike does not' * (job.sim == 'spike')}:"
        f" align the handler to {_VECTOR_ALIGNMENT} bytes"
    )


class Warnings:
    def __init__(
        self, job: Job, say: Callable[[str], None], on_progress: OnProgress | None
    ) -> None:
        self._job, self._say, self._on_progress = job, say, on_progress
        self._is_suspect = not job.program.symbols
        self.said: list[str] = []

    def _warn(self, text: str) -> None:
        self.said.append(f"warning: {text}")
        self._say(self.said[-1])

    def trap(self, event: dict[str, Any]) -> None:
        where = place(self._job.program, event["pc"])
        vector = rounded_vector(self._job, event["rounded_vector"])
        self._warn(f"a trap ({where}) found {vector}")

    def progress(self, cycles: int) -> None:
        """A stripped program may be waiting for ever, and the limit is many minutes away."""
        if self._is_suspect and cycles >= _SUSPECT_CYCLES:
            self._is_suspect = False
            self._warn(f"{self._job.program.title} is still running, and {NO_TOHOST}")
        if self._on_progress:
            self._on_progress(cycles)
