"""The product B = AS + E as a workload, whose variants are shapes."""

from csram.config import HardwareConfig
from csram.config.choice import HardwareChoice
from csram.records.matmul import MATMUL, MatmulRun
from csram.records.point import Point
from csram.sim.job import Job
from csram.sim.result import RunResult
from csram.synth.run_cost import RunCost
from csram.workloads.matmul import runs
from csram.workloads.matmul.kernels import DEFAULT_KERNEL, KERNELS, Kernel
from csram.workloads.matmul.problem import Problem, parse_shape, random_problem
from csram.workloads.workload import Options, Setup, Workload

_PREFIX = f"{MATMUL}-"


class Matmul(Workload[Problem, Kernel]):
    name = MATMUL
    operations = (MATMUL,)
    implementations = tuple(KERNELS.values())
    default_implementation = DEFAULT_KERNEL
    inputs = "random matrices"
    checked = "B matches numpy's"
    variant_names = f"{_PREFIX}MxNxL"
    baseline_groups = (("ref",), ("opt",), ("simd",))

    def find_variant(self, name: str, options: Options) -> Problem | None:
        prefix, _, shape = name.strip().casefold().partition("-")
        return random_problem(parse_shape(shape)) if prefix == MATMUL else None

    def hardware(
        self, variant: Problem, implementation: Kernel, choice: HardwareChoice
    ) -> HardwareConfig:
        return runs.with_room_for(variant, choice.load(implementation.default_hw))

    def check_setup(self, setup: Setup[Problem, Kernel]) -> None:
        setup.implementation.check_hardware(setup.config)

    def rough_cycles(self, setup: Setup[Problem, Kernel]) -> int:
        return round(setup.variant.shape.products * setup.implementation.rough_cycles_per_product)

    def job(self, setup: Setup[Problem, Kernel], operation: str, sim: str) -> Job:
        return runs.make_job(setup.implementation, setup.config, setup.variant, sim)

    def check(
        self,
        setup: Setup[Problem, Kernel],
        operation: str,
        job: Job,
        result: RunResult,
        cost: RunCost | None,
    ) -> MatmulRun:
        return runs.check_result(setup.implementation, setup.variant, job, result, cost)

    def command(self, point: Point) -> list[str]:
        return [MATMUL, "--shape", point.variant.removeprefix(_PREFIX), "--impl", point.impl]
