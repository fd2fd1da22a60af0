"""When each unit worked within a region: the record of sim/harness/timeline.h."""

from csram.sim.job import Job, Observer
from csram.sim.result import BUSY_SUFFIX, RunResult, activity_names
from csram.support.record import Count, PositiveCount, Record

_NAME = "timeline"


class Timeline(Record):
    bin_cycles: PositiveCount  # the last bin may be shorter
    busy_cycles: dict[str, list[Count]]  # by unit that worked; the CPU's are its instructions


def timeline_observer(region: str) -> Observer:
    return Observer(_NAME, {"region": region})


def read_timeline(job: Job, result: RunResult) -> Timeline | None:
    if not (bins := result.observed.get(_NAME)):
        return None
    cycles, instructions, *events = map(list, zip(*bins, strict=True))
    busy = {"cpu": instructions} | {
        name.removesuffix(BUSY_SUFFIX): counts
        for name, counts in zip(activity_names(job), events, strict=False)
        if name.endswith(BUSY_SUFFIX) and any(counts)
    }
    return Timeline(bin_cycles=cycles[0], busy_cycles=busy)
