"""Every version of every kernel agrees with numpy."""

import shutil

import numpy as np
import pytest

from csram import api
from tests.kernels.support import FOLDER, MODELS, checked_run, extreme, uniform
from tests.tiers import long


@pytest.mark.cross_product
@pytest.mark.parametrize(
    ("hw", "line_bits"), [("vector", 128), long("vector", 256), ("corev", 128)]
)
@pytest.mark.parametrize("bits", [8, 16, 32])
@pytest.mark.parametrize("kernel", MODELS)
def test_random_and_extreme_inputs_give_numpys_results(kernel, bits, hw, line_bits):
    for draw in (uniform, extreme):
        checked_run(kernel, bits, draw, hw, line_bits=line_bits)


@pytest.mark.parametrize(
    ("kernel", "bits"), [("leaky_relu", 32), ("matmul", 32), ("conv", 32), ("maxpool", 16)]
)
@pytest.mark.parametrize("sim", ["fast", long("verilator")])
def test_a_kernel_stays_within_its_variables_and_waits_for_the_dma(sim, kernel, bits):
    checked_run(kernel, bits, uniform, sim=sim, check=True)


def test_a_programs_own_inputs_take_every_value():
    run = checked_run("add", 8)
    assert len(np.unique(run.arrays["a"])) == len(np.unique(run.arrays["b"])) == 256
    assert np.mean(run.arrays["a"] == run.arrays["b"]) < 0.01


def test_a_program_names_each_result_that_is_wrong(tmp_path):
    source = shutil.copytree(FOLDER, tmp_path / "kernels") / "relu.c"
    source.write_text(source.read_text().replace("_cm_max", "_cm_min"))
    run = api.run(source, hw="vector", sim="fast", define={"BITS": 32})
    named = {line.split()[0] for line in run.console.splitlines()}
    assert (run.exit_code, named) == (1, {"out_csram", "out_csram_copies"})
