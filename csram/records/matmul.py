"""The record of `csram matmul`."""

from typing import Any

import numpy as np

from csram.records.counts import Measurement, Usage
from csram.records.point import Point, Run
from csram.support.record import Amount, PositiveCount, absent, unsaved
from csram.synth.run_cost import RegionCost

MATMUL = "matmul"  # the workload, its one operation, and the firmware's region


def variant_name(shape: tuple[int, int, int]) -> str:
    return f"{MATMUL}-{'x'.join(map(str, shape))}"


class MatmulRun(Usage, Run):
    """One call whose result matched numpy's."""

    shape: tuple[PositiveCount, PositiveCount, PositiveCount]
    impl: str
    # The product's own multiplies, over all that the lanes could do in the whole call.
    lane_use: Amount | None
    energy: RegionCost | None = absent()
    b: np.ndarray[Any, Any] = unsaved(lambda: np.empty((0, 0), np.uint16))

    def point(self) -> Point:
        return Point(
            workload=MATMUL,
            variant=variant_name(self.shape),
            impl=self.impl,
            sim=self.sim,
            config=self.config,
            ops={MATMUL: Measurement.model_validate(self)},
            tools=self.tools,
            source=self,
        )
