"""A record of the data bus during one run, from sim/verilator/bus_recorder.h."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.sim.run import simulate
from csram.support.scratch import scratch_folder

_WIRES = np.dtype(
    [(name, "<u4") for name in ("cycle", "address", "wdata", "rdata")]
    + [(name, "u1") for name in ("granted", "answered", "write", "enables")]
)


@dataclass(frozen=True)
class BusRecord:
    """All but the last field have an element for each transfer, in order."""

    cycles: NDArray[np.uint32]
    addresses: NDArray[np.uint32]
    writes: NDArray[np.bool_]
    enables: NDArray[np.uint8]  # a bit for each byte of the word
    words: NDArray[np.uint32]
    ever_on_the_wires: NDArray[np.uint32]
    """Every value that the read or write data had, between transfers too."""

    def stream(self, writes: bool) -> bytes:
        """The bytes that all stores wrote, or all loads read, one after another."""
        enabled = np.unpackbits(self.enables[:, None], axis=1, count=4, bitorder="little")
        chosen = (enabled == 1) & (self.writes == writes)[:, None]
        return bytes(self.words.view(np.uint8).reshape(-1, 4)[chosen])


def record_bus(job: Job) -> tuple[RunResult, BusRecord]:
    with scratch_folder() as scratch:
        file = scratch / "bus"
        recorder = Observer("bus", {"file": str(file)})
        result = simulate(replace(job, observers=(*job.observers, recorder)))
        wires = np.fromfile(file, _WIRES)
    answers = wires["rdata"][wires["answered"] == 1]
    requests = wires[wires["granted"] == 1][: len(answers)]  # the run ends before the last answer
    writes = requests["write"] == 1
    return result, BusRecord(
        requests["cycle"],
        requests["address"],
        writes,
        requests["enables"],
        np.where(writes, requests["wdata"], answers),
        np.union1d(wires["wdata"], wires["rdata"]),
    )
