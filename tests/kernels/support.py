"""The eight kernels in numpy, and a run of one that is checked against it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from csram import api
from csram.support.resources import SOURCE_ROOT

FOLDER = SOURCE_ROOT / "examples" / "kernels"
ON_CPU, IN_MEMORY = ("plain", "cpu"), ("csram", "csram_copies")

# On int64, whose sums and products wrap to the same low bits as the elements'.
MODELS = {
    "xor": np.bitwise_xor,
    "add": np.add,
    "multiply": np.multiply,
    "relu": lambda a: np.maximum(a, 0),
    "leaky_relu": lambda a: np.where(a < 0, a >> 5, a),
    "matmul": np.matmul,
    "conv": lambda a, b: (sliding_window_view(a, (3, 3)) * b).sum(axis=(2, 3)),
    "maxpool": lambda a: a.reshape(8, 2, -1, 2).max(axis=(1, 3)),
}


def shapes(kernel, bits):
    w = 8192 // bits
    if kernel in ("xor", "add", "multiply"):
        return {"a": 10 * w, "b": 10 * w}
    return {
        "relu": {"a": 16 * w},
        "leaky_relu": {"a": 16 * w},
        "matmul": {"a": (8, 8), "b": (8, w)},
        "conv": {"a": (8, w), "b": (3, 3)},
        "maxpool": {"a": (16, w)},
    }[kernel]


def uniform(random, limits, shape):
    return random.integers(limits.min, limits.max, shape, endpoint=True)


def extreme(random, limits, shape):
    """Mixed ends of the range. The first quarter of each row is -1, which carries furthest."""
    ends = (limits.min, limits.min + 1, -1, 0, 1, limits.max - 1, limits.max)
    values = random.choice(ends, shape)
    values[..., : values.shape[-1] // 4] = -1
    return values


def checked_run(kernel, bits, draw=None, hw="vector", sim="fast", **flags):
    """With no `draw`, the program runs on its own inputs."""
    dtype, random = np.dtype(f"int{bits}"), np.random.default_rng(bits)
    operands = shapes(kernel, bits)
    load = {
        name: draw(random, np.iinfo(dtype), shape).astype(dtype)
        for name, shape in operands.items()
        if draw
    }
    regions = (*ON_CPU, *IN_MEMORY) if hw == "vector" else ON_CPU
    run = api.run(
        FOLDER / f"{kernel}.c",
        hw=hw,
        sim=sim,
        define={"BITS": bits},
        cflags="-Wall -Wextra -Werror",
        load=load,
        dump=[*operands, *(f"out_{region}" for region in regions)],
        **flags,
    )
    assert (run.exit_code, run.console, tuple(run.regions)) == (0, "", regions)
    inputs = (load.get(name, run.arrays[name]).astype(np.int64) for name in operands)
    expected = MODELS[kernel](*inputs).astype(dtype)
    for region in regions:
        np.testing.assert_array_equal(run.arrays[f"out_{region}"], expected, region, strict=True)
    return run
