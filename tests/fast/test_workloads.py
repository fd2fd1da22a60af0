"""The built-in workloads give the RTL's every figure on the fast simulator."""

from itertools import product

import pytest

from csram.config import load_config
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.variants import find_variant
from csram.workloads.kem import runs as frodo
from csram.workloads.kem.cases import Operation
from csram.workloads.matmul import runs as matmul
from csram.workloads.matmul.kernels import KERNELS
from csram.workloads.matmul.problem import Shape, random_problem
from tests.fast.support import assert_same, run
from tests.frodo.support import each_implementation, make_target, record_cases
from tests.shared_models import shared_hardware

FULL_SIZE = find_variant("FrodoKEM-640-SHAKE")
SIMS = ("verilator", "fast")


def assert_same_operation(variant, implementation, operation):
    target = make_target(variant, implementation, shared_hardware(implementation))
    (case,) = (case for case in record_cases(variant) if case.operation == operation)
    rtl, fast = (run(frodo.make_job(target, case, sim)) for sim in SIMS)
    assert_same(rtl, fast)
    checked = frodo.check_result(target, case, fast.job, fast.result)
    assert checked.timeline and fast.block_share > 0


@pytest.mark.cross_product
@each_implementation
@pytest.mark.parametrize("operation", Operation)
def test_frodokem_has_the_rtls_figures(implementation, operation):
    assert_same_operation(FULL_SIZE.shrunk(32), implementation, operation)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "operation"),
    [
        *product(("opt-hash", "simd-hash", "nmc-full"), Operation),
        # The others hash on the CPU, which takes the RTL minutes.
        ("simd", Operation.KEYGEN),
        ("nmc-opt", Operation.DECAPS),
    ],
)
def test_frodokem_at_full_size_has_the_rtls_figures(name, operation):
    assert_same_operation(FULL_SIZE, find_implementation(name), operation)


@pytest.mark.parametrize("name", KERNELS)
def test_a_matrix_product_has_the_rtls_figures(name):
    kernel, problem = KERNELS[name], random_problem(Shape(9, 37, 11), seed=1)
    config = load_config(shared_hardware(kernel))
    rtl, fast = (run(matmul.make_job(kernel, config, problem, sim)) for sim in SIMS)
    assert_same(rtl, fast)
    assert matmul.check_result(kernel, problem, fast.job, fast.result).b.shape == (9, 11)
