"""When each unit worked within a region: the record of sim/verilator/timeline.h."""

from dataclasses import dataclass

from csram.sim.job import Job, Observer
from csram.sim.result import RunResult, activity_names

_NAME = "timeline"
_BUSY = "_busy"


@dataclass(frozen=True)
class Timeline:
    bin_cycles: int  # the last bin may be shorter
    busy_cycles: dict[str, list[int]]  # by unit that worked; the CPU's are its instructions


def timeline_observer(region: str) -> Observer:
    return Observer(_NAME, {"region": region})


def read_timeline(job: Job, result: RunResult) -> Timeline | None:
    if not (bins := result.observed.get(_NAME)):
        return None
    cycles, instructions, *events = map(list, zip(*bins, strict=True))
    busy = {"cpu": instructions} | {
        name.removesuffix(_BUSY): counts
        for name, counts in zip(activity_names(job), events, strict=False)
        if name.endswith(_BUSY) and any(counts)
    }
    return Timeline(cycles[0], busy)
