"""Simulates operations, checks each against the model, and records what they cost."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from csram.errors import RunError
from csram.firmware import TARGET_FLAGS
from csram.frodo.cases import Case, Operation
from csram.frodo.firmware import Target
from csram.sim.result import Counts, Region
from csram.sim.timeline import Timeline, read_timeline, timeline_observer
from csram.simulate import Job, OnProgress, RunResult, simulate
from csram.synth.run_cost import RunCost

if TYPE_CHECKING:
    from csram.synth.energy import Pricing

PHASES = ("gen_a", "matmul", "sample", "hash", "pack", "other")
REGION = "kem"
LONG_RUN_CYCLES = 50_000_000


@dataclass(frozen=True)
class OperationRun:
    """One call whose outputs matched the model's."""

    target: Target
    operation: Operation
    region: Region
    outputs: Mapping[str, bytes]
    stack_bytes: int | None
    code_bytes: int
    csram_bytes: int
    tools: Mapping[str, str]
    timeline: Timeline | None = None
    cost: RunCost | None = None

    def phase(self, name: str) -> Counts:
        never_entered = Counts(None if self.region.cycles is None else 0, 0, 0, {})
        return self.region.phases.get(name, never_entered)

    def to_json(self) -> dict[str, Any]:
        return {
            **self.region.to_json(),
            "csram_instructions": self.region.csram_instructions,
            "phases": {name: self.phase(name).to_json() for name in PHASES},
            "activity": self.region.activity,
            "stack_bytes": self.stack_bytes,
            "timeline": self.timeline and asdict(self.timeline),
            **({"energy": self.cost.region_json(REGION)} if self.cost else {}),
        }


@dataclass(frozen=True)
class KemRun:
    """One or more operations of one firmware image."""

    sim: str
    operations: Mapping[Operation, OperationRun]

    @property
    def first(self) -> OperationRun:
        return next(iter(self.operations.values()))

    @property
    def target(self) -> Target:
        return self.first.target

    @property
    def name(self) -> str:
        return self.target.implementation.name

    @property
    def outputs(self) -> dict[str, bytes]:
        return {
            name: data for run in self.operations.values() for name, data in run.outputs.items()
        }

    def to_json(self) -> dict[str, Any]:
        target = self.target
        flags = {file: " ".join(part.flags) for part in target.parts for file in part.files}
        return {
            "schema": 1,
            "variant": target.variant.name,
            "gen_a": target.variant.generator,
            "is_frodokem": target.variant.is_frodokem,
            "impl": self.name,
            "hw": target.config.name,
            "sim": self.sim,
            "protection": target.protection and target.protection.name,
            "ops": {str(name): run.to_json() for name, run in self.operations.items()},
            "code_bytes": self.first.code_bytes,
            "csram_bytes": self.first.csram_bytes,
            "config": target.config.to_json(),
            "tools": {**self.first.tools, "source_flags": flags},
        }


def make_job(target: Target, case: Case, sim: str = "verilator") -> Job:
    """Builds the firmware, and describes the simulation of one call."""
    operation = list(Operation).index(case.operation).to_bytes(4, "little")
    loads = {"operation": operation, **case.inputs}
    return Job(
        target.build(),
        target.config,
        loads={_symbol(name): data for name, data in loads.items()},
        dumps=tuple(map(_symbol, case.expected)),
        random_bytes=case.coins,
        sim=sim,
        observers=(timeline_observer(REGION),) if sim == "verilator" else (),
        is_long=target.rough_cycles >= LONG_RUN_CYCLES,
    )


def check_result(target: Target, case: Case, job: Job, result: RunResult) -> OperationRun:
    """Raises RunError unless the call gave the model's outputs and left the C-SRAM idle."""
    what = f"{case.operation} of {target.variant.name} by {target.implementation.name}"
    if result.exit_code != 0:
        raise RunError(f"{what} returned {result.exit_code}")
    outputs = {name: result.dumps[_symbol(name)] for name in case.expected}
    for name, expected in case.expected.items():
        wrong = [at for at, byte in enumerate(outputs[name]) if byte != expected[at]]
        if wrong:
            raise RunError(
                f"{what} gave a wrong {name}: {len(wrong)} of {len(expected)} bytes differ from "
                f"the model's, the first at offset {wrong[0]}"
            )
    region = result.regions[REGION]
    if region.ended_busy:
        raise RunError(f"{what} returned while the C-SRAM was still busy")
    return OperationRun(
        target,
        case.operation,
        region,
        outputs,
        result.stack_bytes,
        job.program.code_bytes,
        job.program.csram_bytes,
        {**result.tools, "gcc": job.program.tools["gcc"], "target_flags": " ".join(TARGET_FLAGS)},
        read_timeline(job, result),
    )


def run_operation(
    target: Target,
    case: Case,
    sim: str = "verilator",
    on_progress: OnProgress | None = None,
    pricing: "Pricing | None" = None,
) -> OperationRun:
    job = make_job(target, case, sim)
    result, cost = (
        pricing.simulate(job, on_progress) if pricing else (simulate(job, on_progress), None)
    )
    return replace(check_result(target, case, job, result), cost=cost)


def _symbol(name: str) -> str:
    return f"frodo_{name}"
