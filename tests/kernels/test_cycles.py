"""The kernels keep their speed at 8 bits, and so do their rivals on the CPU."""

import pytest

from tests.kernels.support import checked_run, uniform

IN_THE_ARRAY = {"add": 0.07, "relu": 0.07, "matmul": 0.6, "conv": 1.0, "maxpool": 0.45}
# Cycles for each result on RV32IMC and with CORE-V. A slower rival would inflate every gain.
RIVALS = {
    "xor": (1.02, 1.02),
    "add": (2.28, 1.02),
    "multiply": (4.03, 2.78),
    "relu": (1.77, 0.77),
    "leaky_relu": (2.52, 1.02),
    "matmul": (11.9, 4.0),
    "conv": (13.3, 4.85),
    "maxpool": (11.6, 2.82),
}


def cycles_for_each_result(kernel, region, hw="vector"):
    run = checked_run(kernel, 8, uniform, hw)
    return run.regions[region].cycles / run.arrays["out_plain"].size


@pytest.mark.parametrize("kernel", IN_THE_ARRAY)
def test_a_result_in_the_array_meets_its_budget(kernel):
    assert cycles_for_each_result(kernel, "csram") <= IN_THE_ARRAY[kernel]


@pytest.mark.parametrize(("kernel", "bytes_moved"), [("add", 3), ("relu", 2)])
def test_from_ram_to_ram_a_word_takes_little_over_a_cycle(kernel, bytes_moved):
    assert 1 < cycles_for_each_result(kernel, "csram_copies") / (bytes_moved / 4) <= 1.15


@pytest.mark.parametrize("kernel", RIVALS)
def test_the_cpu_code_stays_tuned(kernel):
    for hw, most in zip(("vector", "corev"), RIVALS[kernel], strict=True):
        assert cycles_for_each_result(kernel, "cpu", hw) <= most
