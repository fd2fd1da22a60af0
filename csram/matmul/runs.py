"""Simulates one product, checks it against numpy, and records what it cost."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from csram.config import HardwareConfig
from csram.errors import RunError
from csram.matmul.kernels import Kernel, with_ram_for
from csram.matmul.problem import Matrix, Problem, Shape
from csram.sim.result import Region
from csram.simulate import Job, OnProgress, RunResult, simulate

_ENTRIES = "lwe_entries"
_MOST_CYCLES_PER_PRODUCT = 1000  # only stops a run that hangs


@dataclass(frozen=True)
class ProductRun:
    """One call whose result matched numpy's."""

    kernel: Kernel
    config: HardwareConfig
    sim: str
    shape: Shape
    b: Matrix
    region: Region
    tools: Mapping[str, str]

    @property
    def lane_use(self) -> float | None:
        """The product's own multiplies, over all that the lanes could do in the whole call."""
        if not self.kernel.uses_csram or self.region.cycles is None:
            return None
        return self.shape.products / (self.region.cycles * self.config.line_bits // 16)

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": 1,
            "shape": list(self.shape),
            "impl": self.kernel.name,
            "hw": self.config.name,
            "sim": self.sim,
            **self.region.to_json(),
            "csram_instructions": self.region.csram_instructions,
            "lane_use": self.lane_use,
            "activity": self.region.activity,
            "config": self.config.to_json(),
            "tools": {**self.tools, "source_flags": " ".join(self.kernel.flags)},
        }


def _image(*matrices: Matrix) -> tuple[bytes, list[int]]:
    """The matrices one after another, each word-aligned; and the entry where each starts."""
    padded = [np.pad(matrix.ravel(), (0, matrix.size % 2)) for matrix in matrices]
    starts = accumulate(map(len, padded[:-1]), initial=0)
    return np.concatenate(padded).astype("<u2").tobytes(), list(starts)


def make_job(kernel: Kernel, config: HardwareConfig, problem: Problem, sim: str) -> Job:
    """Builds the firmware, on the same hardware with more RAM if need be."""
    image, starts = _image(problem.a, problem.s, problem.e)
    config = with_ram_for(len(image) // 2, config)
    return Job(
        kernel.build(config),
        config,
        loads={"lwe_layout": struct.pack("<6I", *problem.shape, *starts), _ENTRIES: image},
        dumps=(_ENTRIES,),
        max_cycles=_MOST_CYCLES_PER_PRODUCT * (problem.shape.products + 1000),
        sim=sim,
    )


def check_result(kernel: Kernel, problem: Problem, job: Job, result: RunResult) -> ProductRun:
    """Raises RunError unless the call wrote B and nothing around it, and left the C-SRAM idle."""
    what = f"the product {problem.shape} by {kernel.name}"
    expected, entries = problem.solution(), result.dumps[_ENTRIES]
    image, (*_, start) = _image(problem.a, problem.s, expected)
    b = np.frombuffer(entries, "<u2", expected.size, 2 * start).reshape(expected.shape)
    if len(wrong := np.argwhere(b != expected)):
        raise RunError(
            f"{what} is wrong in {len(wrong)} of {b.size} entries,"
            f" the first at row {wrong[0][0]}, column {wrong[0][1]}"
        )
    if entries != image.ljust(len(entries), b"\0"):
        raise RunError(f"{what} wrote outside B")
    region = result.regions["matmul"]
    if region.ended_busy:
        raise RunError(f"{what} returned while the C-SRAM was still busy")
    return ProductRun(kernel, job.config, job.sim, problem.shape, b, region, result.tools)


def run_product(
    kernel: Kernel,
    config: HardwareConfig,
    problem: Problem,
    sim: str = "verilator",
    on_progress: OnProgress | None = None,
) -> ProductRun:
    job = make_job(kernel, config, problem, sim)
    return check_result(kernel, problem, job, simulate(job, on_progress))
