"""The verdicts of the t-test, for each step of one implementation, masked or not."""

from collections.abc import Sequence

import numpy as np

from csram.records.counts import Config
from csram.records.leakage import Assessment, Verdict
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.leakage.traces import PROBES, STEPS, Batch
from csram.workloads.frodo.leakage.ttest import threshold, welch_t


def assess(target: Target, batches: Sequence[Batch]) -> Assessment:
    whole = sum(batches[1:], batches[0])
    by_step = np.split(abs(welch_t(whole.fixed, whole.random)), np.cumsum(whole.step_cycles)[:-1])
    steps = {}
    for name, t in zip(STEPS, by_step, strict=True):
        limit = threshold(t.size)
        largest = dict(zip(PROBES, t.max(axis=0).tolist(), strict=True))
        above = int((t > limit).sum())
        steps[name] = Verdict(
            cycles=len(t),
            points=t.size,
            threshold=limit,
            largest_t=largest,
            leaking_points=above,
            leaks=above > 0,
        )
    return Assessment(
        impl=target.implementation.name,
        hw=target.config.name,
        masked=target.protection is not None,
        traces=whole.fixed.traces + whole.random.traces,
        steps=steps,
        config=Config.of(target.config),
    )
