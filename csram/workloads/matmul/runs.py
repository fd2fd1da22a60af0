"""The job of one product, and the check of its result against numpy."""

import struct
from itertools import accumulate

import numpy as np

from csram.config import HardwareConfig
from csram.records.counts import Config
from csram.records.matmul import MATMUL, MatmulRun
from csram.sim.job import Job
from csram.sim.result import RunResult
from csram.support.errors import RunError
from csram.synth.run_cost import RunCost
from csram.workloads.matmul.kernels import Kernel, with_ram_for
from csram.workloads.matmul.problem import Matrix, Problem

_ENTRIES = "lwe_entries"
_MOST_CYCLES_PER_PRODUCT = 1000  # only stops a run that hangs


def _image(*matrices: Matrix) -> tuple[bytes, list[int]]:
    """The matrices one after another, each word-aligned; and the entry where each starts."""
    padded = [np.pad(matrix.ravel(), (0, matrix.size % 2)) for matrix in matrices]
    starts = accumulate(map(len, padded[:-1]), initial=0)
    return np.concatenate(padded).astype("<u2").tobytes(), list(starts)


def with_room_for(problem: Problem, config: HardwareConfig) -> HardwareConfig:
    """The same hardware, with more RAM if need be."""
    matrices = problem.a, problem.s, problem.e
    return with_ram_for(sum(matrix.size + matrix.size % 2 for matrix in matrices), config)


def make_job(kernel: Kernel, config: HardwareConfig, problem: Problem, sim: str) -> Job:
    image, starts = _image(problem.a, problem.s, problem.e)
    return Job(
        kernel.build(config),
        config,
        loads={"lwe_layout": struct.pack("<6I", *problem.shape, *starts), _ENTRIES: image},
        dumps=(_ENTRIES,),
        max_cycles=_MOST_CYCLES_PER_PRODUCT * (problem.shape.products + 1000),
        sim=sim,
    )


def check_result(
    kernel: Kernel, problem: Problem, job: Job, result: RunResult, cost: RunCost | None = None
) -> MatmulRun:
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
    region = result.regions[MATMUL]
    if region.ended_busy:
        raise RunError(f"{what} returned while the C-SRAM was still busy")
    lane_cycles = (region.cycles or 0) * job.config.line_bits // 16 * kernel.uses_csram
    return MatmulRun(
        shape=problem.shape,
        impl=kernel.name,
        hw=job.config.name,
        sim=job.sim,
        cycles=region.cycles,
        instructions=region.instructions,
        csram_instructions=region.csram_instructions,
        activity=region.activity,
        lane_use=problem.shape.products / lane_cycles if lane_cycles else None,
        energy=cost.of_region(MATMUL) if cost else None,
        config=Config.of(job.config),
        tools={**result.tools, "source_flags": " ".join(kernel.flags)},
        b=b.copy(),
    )
