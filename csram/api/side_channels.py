"""`api.leakage`."""

from functools import partial

from csram.api import arguments
from csram.api.arguments import Files, Hardware
from csram.records.leakage import Assessment, Leakage
from csram.sim import verilator
from csram.sim.backends import require_signals
from csram.sim.job import DEFAULT_SIM
from csram.support.errors import InputError
from csram.support.tasks import SILENT, Task, Watcher, run_tasks
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.leakage.assessment import assess
from csram.workloads.frodo.leakage.traces import BATCH_TRACES, Experiment
from csram.workloads.frodo.protections import MASKED
from csram.workloads.frodo.workload import FrodoKem, chosen_parameters

DEFAULT_IMPLEMENTATION, DEFAULT_TRACES = "nmc-full", 2000
LEAST_N, MOST_N = 32, 256
LEAST_TRACES, MOST_TRACES = 2 * BATCH_TRACES, 100_000


def leakage(
    *,
    variant: str = FrodoKem.default_variant,
    impl: str = DEFAULT_IMPLEMENTATION,
    n: int = LEAST_N,
    traces: int = DEFAULT_TRACES,
    seed: int = 0,
    hw: Hardware | None = None,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
    sim: str = DEFAULT_SIM,
    watcher: Watcher = SILENT,
) -> Leakage:
    """Tests decapsulation's product B'S for first-order leakage, unmasked and masked."""
    require_signals(arguments.simulator(sim), "leakage")
    arguments.within("--n", n, LEAST_N, MOST_N)
    arguments.within("--traces", traces, LEAST_TRACES, MOST_TRACES)
    arguments.within("--seed", seed, 0)
    for flag, value, multiple in (("--n", n, 16), ("--traces", traces, BATCH_TRACES)):
        if value % multiple:
            raise InputError(f"{flag} must be a multiple of {multiple}, and {value} is not")
    if not FrodoKem().owns(variant):
        raise InputError(f"leakage is for FrodoKEM alone, and {variant!r} is none of its variants")
    parameters, implementation = chosen_parameters(variant, None), find_implementation(impl)
    config = arguments.hardware(hw, line_bits, banks, ext).load(implementation.default_hw)
    targets = [Target(parameters.shrunk(n), implementation, config, p) for p in (None, MASKED)]
    runs = [_assess(Experiment(target, seed), traces, watcher) for target in targets]
    return Leakage(
        variant=parameters.name, n=n, seed=seed, runs=runs, tools=verilator.tool_versions()
    )


def _assess(experiment: Experiment, traces: int, watcher: Watcher) -> Assessment:
    label = "masked" if experiment.target.protection else "unmasked"
    tasks = [
        Task(f"{label}, from trace {first:,}", partial(experiment.run_batch, number))
        for number, first in enumerate(range(0, traces, BATCH_TRACES))
    ]
    return assess(experiment.target, run_tasks(tasks, watcher))
