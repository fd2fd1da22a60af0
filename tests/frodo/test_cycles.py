"""The cycle counts that the documentation promises for FrodoKEM-640-SHAKE."""

from dataclasses import replace

import pytest

from csram.sim.job import Job
from csram.sim.run import simulate
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.published import THESIS
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from csram.workloads.kem.cases import Operation
from csram.workloads.kem.runs import REGION, make_job
from tests.frodo.support import SMALL_SHAKE, make_target, part_from_tests, record_cases
from tests.kem.support import run_operation

THESIS_REFERENCE = THESIS[0].matmul_cycles


def matmul_cycles(name, operation, variant=DEFAULT_VARIANT):
    """Measured without generating A, which is most of a run and no part of this phase."""
    idle = {"SHAKE": part_from_tests("idle_generator.c")}
    target = make_target(variant, replace(find_implementation(name), generators=idle))
    (case,) = (case for case in record_cases(variant) if case.operation == operation)
    return simulate(make_job(target, case, "fast")).regions[REGION].phases["matmul"].cycles


def test_leaving_out_the_generator_does_not_change_the_products_time():
    target = make_target(SMALL_SHAKE, find_implementation("nmc-opt"))
    for case in record_cases(SMALL_SHAKE):
        checked = run_operation(target, case, "fast").phase("matmul").cycles
        assert matmul_cycles("nmc-opt", case.operation, SMALL_SHAKE) == pytest.approx(checked, 0.01)


def test_ref_product_is_within_a_tenth_of_the_thesis():
    assert matmul_cycles("ref", Operation.KEYGEN) == pytest.approx(THESIS_REFERENCE, rel=0.1)


@pytest.mark.parametrize(
    ("name", "operation", "most"),
    [
        ("opt", Operation.KEYGEN, 8_600_000),
        ("simd", Operation.KEYGEN, 2_700_000),
        ("simd", Operation.ENCAPS, 3_400_000),
        ("nmc", Operation.KEYGEN, 12_000_000),
        ("nmc-add", Operation.KEYGEN, 12_000_000),
        *(("nmc-opt", operation, 1_000_000) for operation in Operation),
    ],
)
def test_products_stay_within_their_cycles(name, operation, most):
    fewest = DEFAULT_VARIANT.n**2  # eight lanes, each busy in every cycle
    assert fewest < matmul_cycles(name, operation) <= most


@pytest.mark.parametrize(("name", "most"), [("opt", 13_800), ("simd", 11_000)])
def test_keccak_permutation_stays_within_its_cycles_with_its_output(name, most):
    target = make_target(SMALL_SHAKE, find_implementation(name))
    program = target.build(part_from_tests("time_keccak.c"))
    regions = simulate(Job(program, target.config, sim="fast")).regions
    assert regions["permutation"].cycles < regions["eight blocks"].cycles / 8 <= most
