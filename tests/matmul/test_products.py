"""Every implementation of B = AS + E. `check_result` raises unless B is numpy's."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from csram.config import load_config
from csram.sim.run import simulate
from csram.support.errors import RunError
from csram.workloads.matmul.kernels import KERNELS, LEAST_CSRAM_BYTES
from csram.workloads.matmul.problem import Shape, random_problem
from csram.workloads.matmul.runs import check_result, make_job, with_room_for

LIZARD = [(1024, 536, 256), (1024, 663, 256), (1024, 816, 384), (1024, 952, 384)]
ON_DEFAULT_HARDWARE = [(name, kernel.default_hw) for name, kernel in KERNELS.items()]
ON_WIDE_LINES = [("nmc-opt", "lattice-wide"), ("nmc-full", "lattice-wide")]


def checked_run(name, shape, config=None):
    problem = random_problem(Shape(*shape), seed=sum(shape))
    kernel = KERNELS[name]
    config = with_room_for(problem, config or load_config(kernel.default_hw))
    job = make_job(kernel, config, problem, "fast")
    run = check_result(kernel, problem, job, simulate(job))
    exact = problem.a.astype(np.int64) @ problem.s + problem.e
    assert np.array_equal(run.b, exact % 2**16)
    return run


@pytest.mark.parametrize(("name", "hw"), ON_DEFAULT_HARDWARE + ON_WIDE_LINES)
@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(shape=st.tuples(st.integers(1, 20), st.integers(1, 40), st.integers(1, 20)))
@example(shape=(1, 1, 1))
@example(shape=(4, 1, 4))
def test_small_and_odd_shapes_are_exact(name, hw, shape):
    checked_run(name, shape, load_config(hw))


@pytest.mark.parametrize(
    ("name", "hw", "shape"),
    [
        ("opt", "plain", (5, 2049, 9)),
        ("simd", "corev", (5, 2049, 9)),
        ("nmc-opt", "mac16", (2, 257, 499)),
        ("nmc-opt", "lattice-wide", (2, 65, 1925)),
        ("nmc-full", "full", (33, 1027, 35)),
        ("nmc-full", "lattice-wide", (17, 515, 67)),
    ],
)
def test_shapes_just_past_a_panel_in_every_direction_are_exact(name, hw, shape):
    checked_run(name, shape, load_config(hw))


@pytest.mark.parametrize(
    ("name", "shape", "most"),
    [("opt", (16, 663, 8), 2.8), ("simd", (32, 663, 8), 0.95), ("nmc-opt", (64, 256, 64), 0.35)],
)
def test_tuned_kernels_stay_within_their_cycles_for_each_product(name, shape, most):
    run = checked_run(name, shape)
    assert run.cycles <= most * Shape(*shape).products


def test_one_panel_of_the_awkward_lizard_shape_keeps_the_lanes_busy():
    """Lizard's shapes repeat this 8 or 12 times, with over three times the rows to each panel."""
    assert 0.91 <= checked_run("nmc-full", (320, 663, 32)).lane_use < 1


@pytest.mark.long
@pytest.mark.parametrize("shape", LIZARD)
def test_lizards_shapes_keep_95_percent_of_the_lanes_busy(shape):
    assert 0.95 <= checked_run("nmc-full", shape).lane_use < 1


@pytest.mark.parametrize("name", ["nmc-opt", "nmc-full"])
@pytest.mark.parametrize("line_bits", [64, 1024])
def test_the_buffers_fit_the_smallest_csram_that_is_accepted(name, line_bits):
    config = replace(load_config("full", line_bits), size_bytes=LEAST_CSRAM_BYTES)
    assert 0 < KERNELS[name].build(config).csram_bytes <= LEAST_CSRAM_BYTES


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        (14, "wrong in 1 of 4 entries, the first at row 1, column 0"),
        (0, "outside"),
        (16, "outside"),
    ],
)
def test_a_planted_wrong_entry_or_stray_write_fails_the_run(entry, complaint):
    kernel, problem = KERNELS["ref"], random_problem(Shape(2, 3, 2))
    job = make_job(kernel, load_config("plain"), problem, "fast")
    result = simulate(job)
    entries = bytearray(result.dumps["lwe_entries"])
    entries[2 * entry] ^= 1
    with pytest.raises(RunError, match=complaint):
        check_result(kernel, problem, job, replace(result, dumps={"lwe_entries": bytes(entries)}))
