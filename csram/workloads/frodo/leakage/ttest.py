"""Welch's t-test at every sample point, from sums that batches of traces add up to."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

FALSE_ALARM_RATE = 1e-5
CUSTOMARY_THRESHOLD = 4.5
# Where neither class varies, equal means give t = 0 and unequal ones a huge t.
_LEAST_VARIANCE = 1e-12


@dataclass(frozen=True)
class Moments:
    """One class of traces. The sums are exact, and have the shape of one trace."""

    traces: int
    total: NDArray[np.int64]
    squares: NDArray[np.int64]

    @classmethod
    def of(cls, traces: NDArray[np.uint16]) -> "Moments":
        squares = np.einsum("i...,i...->...", traces, traces, dtype=np.int64)
        return cls(len(traces), traces.sum(axis=0, dtype=np.int64), squares)

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(
            self.traces + other.traces, self.total + other.total, self.squares + other.squares
        )

    @property
    def mean(self) -> NDArray[np.float64]:
        return self.total / self.traces

    @property
    def variance_of_mean(self) -> NDArray[np.float64]:
        spread: NDArray[np.float64] = self.squares - self.total * self.mean
        return spread / (self.traces * (self.traces - 1))


def welch_t(first: Moments, second: Moments) -> NDArray[np.float64]:
    variance = np.maximum(first.variance_of_mean + second.variance_of_mean, _LEAST_VARIANCE)
    return (first.mean - second.mean) / np.sqrt(variance)


def threshold(points: int) -> float:
    """The |t| that chance exceeds at any of this many points at no more than FALSE_ALARM_RATE.

    The customary threshold is that rate for one point; this shares it out (Bonferroni).
    """
    return max(CUSTOMARY_THRESHOLD, -NormalDist().inv_cdf(FALSE_ALARM_RATE / 2 / points))
