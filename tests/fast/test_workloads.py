"""The built-in workloads give the RTL's every figure on the fast simulator."""

import pytest

from csram.config import load_config
from csram.workloads.frodo.variants import find_variant
from csram.workloads.kem import runs as frodo
from csram.workloads.kem.cases import Operation
from csram.workloads.matmul import runs as matmul
from csram.workloads.matmul.kernels import KERNELS
from csram.workloads.matmul.problem import Shape, random_problem
from tests.fast.support import assert_same, run
from tests.frodo.support import each_implementation, make_target, record_cases

FULL_SIZE = find_variant("FrodoKEM-640-SHAKE")
SIMS = ("verilator", "fast")


@each_implementation
@pytest.mark.parametrize("operation", Operation)
@pytest.mark.parametrize(
    "variant",
    [
        pytest.param(FULL_SIZE.shrunk(32), id="small"),
        pytest.param(FULL_SIZE, id="640", marks=pytest.mark.long),
    ],
)
def test_frodokem_has_the_rtls_figures(variant, implementation, operation):
    target = make_target(variant, implementation)
    (case,) = (case for case in record_cases(variant) if case.operation == operation)
    rtl, fast = (run(frodo.make_job(target, case, sim)) for sim in SIMS)
    assert_same(rtl, fast)
    checked = frodo.check_result(target, case, fast.job, fast.result)
    assert checked.timeline and fast.block_share > 0


@pytest.mark.parametrize("name", KERNELS)
def test_a_matrix_product_has_the_rtls_figures(name):
    kernel, problem = KERNELS[name], random_problem(Shape(9, 37, 11), seed=1)
    config = load_config(kernel.default_hw)
    rtl, fast = (run(matmul.make_job(kernel, config, problem, sim)) for sim in SIMS)
    assert_same(rtl, fast)
    assert matmul.check_result(kernel, problem, fast.job, fast.result).b.shape == (9, 11)
