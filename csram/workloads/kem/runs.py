"""The job of one operation, and the check of its result against the model."""

from collections.abc import Mapping
from dataclasses import dataclass

from csram.build.target import TARGET_FLAGS
from csram.records.counts import Config, Measurement
from csram.records.kem import KemRun
from csram.sim.backends import find_backend
from csram.sim.job import DEFAULT_SIM, Job
from csram.sim.result import Counts, Region, RunResult
from csram.sim.timeline import Timeline, read_timeline, timeline_observer
from csram.support.errors import RunError
from csram.synth.run_cost import RunCost
from csram.workloads.kem.cases import Case, Operation
from csram.workloads.kem.firmware import AnyTarget

REGION = "kem"


@dataclass(frozen=True)
class OperationRun:
    """One call whose outputs matched the model's."""

    target: AnyTarget
    operation: Operation
    region: Region
    outputs: Mapping[str, bytes]
    stack_bytes: int | None
    code_bytes: int
    csram_bytes: int
    tools: Mapping[str, str]
    timeline: Timeline | None = None

    def phase(self, name: str) -> Counts:
        never_entered = Counts(None if self.region.cycles is None else 0, 0, 0, {})
        return self.region.phases.get(name, never_entered)

    def record(self, sim: str, cost: RunCost | None = None) -> KemRun:
        target = self.target
        flags = {file: " ".join(part.flags) for part in target.parts for file in part.files}
        measured = vars(self.region) | {
            "phases": {name: self.phase(name) for name in target.phases},
            "stack_bytes": self.stack_bytes,
            "timeline": self.timeline,
            "energy": cost and cost.of_region(REGION),
        }
        return KemRun(
            workload=target.workload,
            variant=target.variant.name,
            impl=target.implementation.name,
            hw=target.config.name,
            sim=sim,
            ops={str(self.operation): Measurement.model_validate(measured)},
            code_bytes=self.code_bytes,
            csram_bytes=self.csram_bytes,
            config=Config.of(target.config),
            tools={**self.tools, "source_flags": flags},
            outputs={str(self.operation): dict(self.outputs)},
            **target.own_fields,
        )


def make_job(target: AnyTarget, case: Case, sim: str = DEFAULT_SIM) -> Job:
    """Builds the firmware, and describes the simulation of one call."""
    operation = list(Operation).index(case.operation).to_bytes(4, "little")
    loads = {"operation": operation, **case.inputs}
    return Job(
        target.build(),
        target.config,
        loads={target.symbol(name): data for name, data in loads.items()},
        dumps=tuple(map(target.symbol, case.expected)),
        random_bytes=case.coins,
        sim=sim,
        observers=(timeline_observer(REGION),) if find_backend(sim).counts_cycles else (),
    )


def check_result(target: AnyTarget, case: Case, job: Job, result: RunResult) -> OperationRun:
    """Raises RunError unless the call did as the model does, and left the C-SRAM idle."""
    what = f"{case.operation} of {target.variant.name} by {target.implementation.name}"
    if case.refusal and result.exit_code != case.refusal.status:
        raise RunError(
            f"{what} returned {result.exit_code}, not {case.refusal.status}, although"
            f" {case.refusal.reason}"
        )
    if result.exit_code and not case.refusal:
        raise RunError(f"{what} returned {result.exit_code}")
    outputs = {name: result.dumps[target.symbol(name)] for name in case.expected}
    for name, expected in case.expected.items():
        wrong = [at for at, byte in enumerate(outputs[name]) if byte != expected[at]]
        if wrong and case.refusal:
            raise RunError(f"{what} refused its key, and yet wrote to {name}")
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
