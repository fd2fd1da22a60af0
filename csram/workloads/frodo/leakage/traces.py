"""Simulates B'S for a fixed key and for random ones, and collects the bit flips of every cycle."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from csram.sim.job import Job, Observer
from csram.sim.run import simulate
from csram.support.errors import RunError
from csram.support.scratch import scratch_folder
from csram.support.tasks import OnProgress
from csram.workloads.frodo import model
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.leakage.ttest import Moments
from csram.workloads.frodo.protections import mask_bytes
from csram.workloads.frodo.variants import NBAR
from csram.workloads.kem.firmware import FASTEST, Part

BATCH_TRACES = 100
# In the order of sw/frodo/masking/traces_main.c, and of sim/verilator/flip_counter.h.
STEPS = ("load", "product", "result")
PROBES = ("bus", "banks", "registers")

MaskSource = Callable[[np.random.Generator, int], bytes]


@dataclass(frozen=True)
class Batch:
    """The two classes' sums, indexed by cycle and probe. Each step has its run of cycles."""

    step_cycles: tuple[int, ...]
    fixed: Moments
    random: Moments

    def __add__(self, other: "Batch") -> "Batch":
        return Batch(self.step_cycles, self.fixed + other.fixed, self.random + other.random)


@dataclass(frozen=True)
class Experiment:
    """`seed` decides B', the fixed S, and with a batch's number all that is random in it."""

    target: Target
    seed: int = 0
    masks: MaskSource = np.random.Generator.bytes

    def run_batch(self, number: int, on_progress: OnProgress | None = None) -> Batch:
        """Half of the traces have the fixed key. The two classes take turns in a random order."""
        variant = self.target.variant
        constants, rng = (np.random.default_rng([self.seed, k]) for k in (0, 1 + number))
        b = constants.integers(1 << variant.log_q, size=(NBAR, variant.n), dtype=np.uint16)
        is_fixed = rng.permutation(BATCH_TRACES) % 2 == 0
        keys = self._keys(rng, BATCH_TRACES)
        keys[is_fixed] = self._keys(constants, 1)

        masks = self.masks(rng, BATCH_TRACES * mask_bytes(variant))
        products, step_cycles, flips = self._simulate(b, keys, masks, on_progress)
        if products != (b @ keys.transpose(0, 2, 1)).tobytes():
            raise RunError(f"{self.target.implementation.name} gave a wrong B'S")
        return Batch(step_cycles, Moments.of(flips[is_fixed]), Moments.of(flips[~is_fixed]))

    def _keys(self, rng: np.random.Generator, count: int) -> model.Matrix:
        words = rng.integers(1 << 16, size=(count, NBAR, self.target.variant.n), dtype=np.uint16)
        return model.sample(self.target.variant, words)

    def _simulate(
        self, b: model.Matrix, keys: model.Matrix, masks: bytes, on_progress: OnProgress | None
    ) -> tuple[bytes, tuple[int, ...], NDArray[np.uint16]]:
        files = ("masking/traces_main.c",) + (
            () if self.target.protection else ("masking/one_share.c",)
        )
        driver = Part(files, (*FASTEST, f"-DFRODO_TRACES={BATCH_TRACES}"))
        with scratch_folder() as scratch:
            file = scratch / "flips"
            job = Job(
                self.target.build(driver),
                self.target.config,
                loads={"frodo_c1": b.tobytes(), "frodo_keys": keys.tobytes()},
                dumps=("frodo_products",),
                random_bytes=masks,
                observers=(Observer("flips", {"file": str(file), "region": "step"}),),
            )
            result = simulate(job, on_progress)
            flips = np.fromfile(file, np.uint16)
        lengths = np.reshape(result.observed["flips"], (BATCH_TRACES, len(STEPS)))
        if (lengths != lengths[0]).any():
            raise RunError("the traces differ in length, so the time depends on the data")
        step_cycles = tuple(lengths[0].tolist())
        return (
            result.dumps["frodo_products"],
            step_cycles,
            flips.reshape(BATCH_TRACES, -1, len(PROBES)),
        )
