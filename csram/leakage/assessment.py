"""The verdicts of the t-test, for each step of one implementation, masked or not."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from csram.frodo.firmware import Target
from csram.leakage.traces import PROBES, STEPS, Batch
from csram.leakage.ttest import threshold, welch_t


@dataclass(frozen=True)
class Verdict:
    cycles: int
    points: int  # a point is one probe in one cycle
    threshold: float
    largest_t: dict[str, float]  # by probe, without its sign
    leaking_points: int

    @property
    def leaks(self) -> bool:
        return self.leaking_points > 0


@dataclass(frozen=True)
class Assessment:
    target: Target
    traces: int
    steps: dict[str, Verdict]

    @property
    def masked(self) -> bool:
        return self.target.protection is not None

    def to_json(self) -> dict[str, Any]:
        return {
            "impl": self.target.implementation.name,
            "hw": self.target.config.name,
            "masked": self.masked,
            "traces": self.traces,
            "steps": {
                name: {**asdict(step), "leaks": step.leaks} for name, step in self.steps.items()
            },
            "config": self.target.config.to_json(),
        }


def assess(target: Target, batches: Sequence[Batch]) -> Assessment:
    whole = sum(batches[1:], batches[0])
    by_step = np.split(abs(welch_t(whole.fixed, whole.random)), np.cumsum(whole.step_cycles)[:-1])
    steps = {}
    for name, t in zip(STEPS, by_step, strict=True):
        limit = threshold(t.size)
        largest = dict(zip(PROBES, t.max(axis=0).tolist(), strict=True))
        steps[name] = Verdict(len(t), t.size, limit, largest, int((t > limit).sum()))
    return Assessment(target, whole.fixed.traces + whole.random.traces, steps)
