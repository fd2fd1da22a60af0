"""`api.matmul`."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from csram.api import arguments
from csram.api.arguments import File, Files, Hardware
from csram.build import arrays
from csram.records.matmul import MatmulRun
from csram.sim.job import DEFAULT_SIM
from csram.studies.measure import measure
from csram.support.errors import InputError, keeping
from csram.support.outputs import ARRAY, Output, check_outputs
from csram.support.tasks import SILENT, Watcher
from csram.workloads.matmul.kernels import DEFAULT_KERNEL
from csram.workloads.matmul.problem import Given, Problem, parse_shape, random_problem, read_problem
from csram.workloads.matmul.workload import Matmul
from csram.workloads.workload import Setup


def matmul(
    *,
    shape: Sequence[int] | str | None = None,
    seed: int | None = None,
    a: Given | None = None,
    s: Given | None = None,
    e: Given | None = None,
    impl: str = DEFAULT_KERNEL,
    out: File | None = None,
    hw: Hardware | None = None,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
    sim: str = DEFAULT_SIM,
    energy: bool = False,
    tech: File | None = None,
    download: bool = False,
    clock_ns: float | None = None,
    watcher: Watcher = SILENT,
) -> MatmulRun:
    """Computes B = AS + E mod 2^16, from arrays, .npy files or a shape to fill at random."""
    workload, sim = Matmul(), arguments.simulator(sim)
    kernel, problem = workload.find_implementation(impl), _problem(shape, seed, a, s, e)
    config = workload.hardware(problem, kernel, arguments.hardware(hw, line_bits, banks, ext))
    process = arguments.energy_process(energy, tech, download, clock_ns, sim)
    setup = Setup(workload, problem, kernel, config)
    if out:
        inputs = [*arguments.files_among(hw, tech), *config.isa.files]
        check_outputs([Output(Path(out), ARRAY)], inputs)
    run = cast(MatmulRun, measure([setup], workload.operations, sim, process, watcher)[0])
    if out:
        with keeping(run):
            arrays.save(run.b, Path(out))
    return run


def _problem(
    shape: Sequence[int] | str | None,
    seed: int | None,
    a: Given | None,
    s: Given | None,
    e: Given | None,
) -> Problem:
    if shape is not None:
        if any(matrix is not None for matrix in (a, s, e)):
            raise InputError("--shape makes its own matrices: leave out --a, --s and --e")
        sizes = parse_shape(shape if isinstance(shape, str) else ",".join(map(str, shape)))
        return random_problem(sizes, arguments.within("--seed", seed or 0, 0))
    if a is None or s is None:
        raise InputError("give --shape M,N,L, or both --a and --s")
    if seed is not None:
        raise InputError("--seed needs --shape")
    return read_problem(a, s, e)
