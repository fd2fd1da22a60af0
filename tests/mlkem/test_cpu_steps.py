"""Each step of the CPU's arithmetic, at the ends of the ranges that sw/mlkem/in_ram states."""

from enum import IntEnum
from functools import cache
from itertools import product

import numpy as np
import pytest

from csram.sim.job import Job
from csram.sim.run import simulate
from csram.workloads.kem.firmware import Part
from csram.workloads.mlkem import model
from csram.workloads.mlkem.variants import N, Q
from tests.mlkem.support import FOLDER, each_variant, make_target

each_name = pytest.mark.parametrize("name", ["opt-hash", "simd-hash"])
pytestmark = [each_variant, each_name, pytest.mark.cross_product]

DRIVER = Part((str(FOLDER / "firmware" / "cpu_steps.c"),))
Step = IntEnum(
    "Step",
    "NTT_OF_NOISE NTT INVERSE_NTT MULTIPLY_ADD MULTIPLY COMPRESS DECOMPRESS ENCODE SIFT",
    start=0,
)
SLOTS = np.arange(N).reshape(-1, 4, 2).transpose(0, 2, 1).ravel()  # of each coefficient
LEAST_TRANSFORM, DECOMPRESSED_OFFSET, ETA2 = 4096, 5 * Q, 2


def greatest_transform(variant):
    return 9 * Q + 5987 * variant.eta1 + 6660


def by_slot(f):
    return f[:, np.argsort(SLOTS)]


def as_polys(numbers):
    """Repeats them from the start to fill the last polynomial."""
    return np.resize(numbers, (-(-len(numbers) // N), N))


@cache
def built(variant, name):
    target = make_target(variant, name)
    return target.build(DRIVER), target.config


class Steps:
    def __init__(self, variant, name):
        self.program, self.config = built(variant, name)

    def dumps(self, step, data, count, bits=0):
        data = data if isinstance(data, bytes) else data.astype("<u2").tobytes()
        request = np.array([step, count, bits], "<u4").tobytes()
        loads = {"request": request, "input": data, "output": data}
        job = Job(self.program, self.config, loads, ("output", "request"), sim="fast")
        result = simulate(job)
        assert result.exit_code == 0
        return result.dumps

    def polys(self, step, data, count, bits=0):
        numbers = np.frombuffer(self.dumps(step, data, count, bits)["output"], "<u2")
        return numbers.reshape(-1, N)[:count, SLOTS].astype(np.int64)

    def packed(self, step, f, bits):
        return self.dumps(step, by_slot(f), len(f), bits)["output"][: f.size * bits // 8]


@pytest.fixture
def steps(variant, name):
    return Steps(variant, name)


def extremes(low, high):
    """Every pattern of signs that a sum of butterflies can have, both ways up; then random ones."""
    parities = np.array([[(a & i // 2).bit_count() % 2 for i in range(N)] for a in range(N // 2)])
    random = np.random.default_rng(0)
    yield np.where(np.vstack([parities, 1 - parities]), low, high)
    yield np.vstack([random.choice((low, high), (128, N)), random.integers(low, high, (128, N))])


def assert_transforms(variant, found, expected):
    assert np.array_equal(found % Q, expected % Q)
    assert found.min() >= LEAST_TRANSFORM and found.max() <= greatest_transform(variant)


def test_the_ntt_of_the_largest_noise(steps, variant):
    eta = variant.eta1
    every_column = np.repeat(list(product((-eta, eta), repeat=8)), N // 8, axis=1)
    for f in (every_column, *extremes(-eta, eta)):
        words = np.zeros((len(f), N // 8, 4), "<u4")
        words[:, :, 0] = ((f + eta).reshape(len(f), -1, 8) << 4 * np.arange(8)).sum(axis=2)
        found = steps.polys(Step.NTT_OF_NOISE, words.tobytes(), len(f))
        assert_transforms(variant, found, model.ntt(f % Q))


def test_the_ntt_of_what_was_decompressed(steps, variant):
    for f in extremes(0, Q - 1):
        found = steps.polys(Step.NTT, by_slot(f + DECOMPRESSED_OFFSET), len(f))
        assert_transforms(variant, found, model.ntt(f))


def test_the_inverse_ntt(steps):
    for f in extremes(0, Q):
        found = steps.polys(Step.INVERSE_NTT, by_slot(f), len(f))
        assert np.array_equal(found % Q, model.inverse_ntt(f * (-(2**32) % Q) % Q))
        assert found.max() <= Q


def test_products_of_the_least_and_the_greatest(steps, variant):
    k, top, random = variant.k, greatest_transform(variant), np.random.default_rng(1)
    entries = ((0,), (4095,), (0, 1, 4095), range(4080, 4096))
    transforms = ((LEAST_TRANSFORM,), (top,), (LEAST_TRANSFORM, top), range(top - 200, top))
    for each_entry, each_transform in zip(entries * 2, transforms + transforms[::-1], strict=True):
        matrix = random.choice(each_entry, (k + 1, k, N))
        vectors = random.choice(each_transform, (2 * k, N))
        data = np.vstack([by_slot(vectors), *matrix])
        expected = model.dot(matrix % Q, vectors[:k] % Q)
        found = steps.polys(Step.MULTIPLY_ADD, data, k)
        assert_transforms(variant, found, expected[:k] + vectors[k:])
        for rows in (1, k + 1):
            found = steps.polys(Step.MULTIPLY, data, rows)
            assert np.array_equal(found % Q, model.inverse_ntt(expected[:rows]))


def test_every_number_is_compressed(steps, variant):
    for bits, top, surplus in ((variant.du, Q + 4, ETA2), (variant.dv, 8 * Q, ETA2), (1, 8 * Q, 0)):
        f = as_polys(np.arange(top + 1))
        assert steps.packed(Step.COMPRESS, f, bits) == model.compress((f - surplus) % Q, bits)


def test_every_number_is_decompressed_in_every_place(steps, variant):
    for bits in (variant.du, variant.dv, 1):
        # An odd period brings each number to each of a run's 32 places.
        period = np.arange((1 << bits) + 1) % (1 << bits)
        numbers = np.resize(period, (min(len(period), 256), N))
        data = model.encode(numbers, bits)
        found = steps.polys(Step.DECOMPRESS, data, len(numbers), bits)
        assert np.array_equal(found - DECOMPRESSED_OFFSET, model.decompress(data, bits))


def test_every_transform_is_encoded(steps, variant):
    f = as_polys(np.arange(LEAST_TRANSFORM, greatest_transform(variant) + 1))
    assert steps.packed(Step.ENCODE, f, 12) == model.encode(f % Q, 12)


def test_sifting_keeps_just_what_is_below_q(steps):
    """Each share of rejections has turns of its own, so that every copy of the code runs."""
    random = np.random.default_rng(2)
    rejected = random.random((17, 128 * 16)) < np.linspace(0, 1, 17)[:, None]
    kept = random.choice((0, Q - 1, *random.integers(Q, size=30)), rejected.shape)
    numbers = np.where(rejected, random.choice((Q, Q + 1, 4095), rejected.shape), kept).ravel()
    data = model.encode(numbers.reshape(-1, N), 12)
    dumps = steps.dumps(Step.SIFT, data, len(data) // (2 * N))
    count = np.frombuffer(dumps["request"], "<u4")[1]
    assert np.array_equal(np.frombuffer(dumps["output"], "<u2")[:count], numbers[numbers < Q])
