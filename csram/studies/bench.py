"""Measures the simulators' speed, in simulated cycles per second of the host's CPU."""

import resource
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from csram.build.hardware import build_verilated, source_tree
from csram.config import load_config
from csram.records.host import Bench
from csram.sim import verilator
from csram.sim.fast import Fast
from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.sim.process import Simulator, execute
from csram.support.errors import RunError
from csram.support.tasks import Task, Watcher, run_tasks
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import Variant, find_variant
from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.kat import record_coins
from csram.workloads.kem.runs import make_job

STOCK, CORE_ALONE = "core and RAM, stock build", "core and RAM, our build"
_BASELINE_TARGETS = {STOCK: "stock_baseline", CORE_ALONE: "baseline"}
MODELS = (*_BASELINE_TARGETS, "base", "mac16", "full")
RATIOS = (("mac16", STOCK), ("mac16", CORE_ALONE), ("full", "base"))
WORKLOAD = "FrodoKEM-640-SHAKE encapsulation by opt, shrunk to n = 48"
FULL_SIZE = ("opt", "nmc-opt")  # the implementations on which the fast simulator meets the RTL
_VARIANT = "FrodoKEM-640-SHAKE"


@dataclass(frozen=True)
class Speeds:
    cycles: int
    rounds: dict[str, list[float]]  # by model: cycles a second, in each round

    def of(self, model: str) -> float:
        return median(self.rounds[model])

    def ratio(self, model: str, against: str) -> float:
        """Of the medians that are reported beside it."""
        return self.of(model) / self.of(against)


def _encapsulation(variant: Variant, name: str) -> Job:
    implementation = find_implementation(name)
    target = Target(variant, implementation, load_config(implementation.default_hw))
    _, encaps, _ = make_cases(FRODO, variant, record_coins(variant))
    return make_job(target, encaps)


def workload() -> Job:
    return _encapsulation(find_variant(_VARIANT).shrunk(48), "opt")


def build(model: str, job: Job) -> Simulator:
    if model not in _BASELINE_TARGETS:
        return verilator.Verilator().prepare(replace(job, config=load_config(model)))
    tree = source_tree(load_config("plain"), (*verilator.FOLDERS, "sim/baseline"))
    executable = build_verilated(tree, verilator.CORE, "Vbaseline_top", _BASELINE_TARGETS[model])
    return Simulator(executable)


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _time(job: Job, runs: Sequence[tuple[str, Simulator]]) -> Speeds:
    """Runs the models in this order. They must all take the same number of cycles."""
    speeds: dict[str, list[float]] = defaultdict(list)
    counts = {}
    for model, simulator in runs:
        before = _cpu_seconds()
        counts[model] = execute(simulator, job, Memory.before(job))["counters"][0]
        speeds[model].append(counts[model] / (_cpu_seconds() - before))
        if len(set(counts.values())) > 1:
            raise RunError(f"the models disagree on the cycles: {counts}")
    return Speeds(counts[model], dict(speeds))


def measure(job: Job, simulators: dict[str, Simulator], rounds: int) -> Speeds:
    """Each round runs every model once."""
    return _time(job, list(simulators.items()) * rounds)


def measure_fast(job: Job, name: str, rounds: int) -> Speeds:
    """The RTL is slow, so it runs once, in the middle of the fast simulator's rounds."""
    fast, rtl = (
        (f"{name} on {backend.name}", backend.prepare(job))
        for backend in (Fast(), verilator.Verilator())
    )
    return _time(job, [*[fast] * (rounds - rounds // 2), rtl, *[fast] * (rounds // 2)])


def measure_all(rounds: int, watcher: Watcher) -> Bench:
    job = workload()

    def task(model: str) -> Task[Simulator]:
        return Task(model, lambda _: build(model, job))

    simulators = run_tasks(list(map(task, MODELS)), watcher)
    speeds = measure(job, dict(zip(MODELS, simulators, strict=True)), rounds)
    ratios = {f"{model} / {other}": speeds.ratio(model, other) for model, other in RATIOS}
    all_rounds, full_size_cycles = dict(speeds.rounds), {}
    for name in FULL_SIZE:
        watcher.say(f"Timing {name} at full size, which takes the RTL a minute or two.")
        pair = measure_fast(_encapsulation(find_variant(_VARIANT), name), name, rounds)
        fast, rtl = pair.rounds
        ratios[f"{fast} / {rtl}"] = pair.ratio(fast, rtl)
        all_rounds |= pair.rounds
        full_size_cycles[name] = pair.cycles
    return Bench(
        workload=WORKLOAD,
        cycles=speeds.cycles,
        full_size_cycles=full_size_cycles,
        cycles_per_second={model: median(each) for model, each in all_rounds.items()},
        ratios=ratios,
        rounds=all_rounds,
        tools=verilator.tool_versions(),
    )
