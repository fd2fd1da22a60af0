"""Does a sweep's work, and gathers whatever has finished into its record."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import count

from csram.config import HardwareConfig
from csram.records.point import Run
from csram.records.sweep import Sweep
from csram.records.synthesis import Synthesis
from csram.studies.measure import joined
from csram.studies.sweep.machines import Local, Outcome
from csram.studies.sweep.work import Simulation, Work
from csram.support.tasks import OnProgress, Task, Watcher, run_tasks


class SweepRun:
    def __init__(self, work: Sequence[Work]) -> None:
        self._work = work
        self._finished: dict[int, Outcome] = {}  # by position in the work

    def perform(self, pool: Local, watcher: Watcher) -> None:
        """After an interruption, `record` still gives what was done."""
        numbers, warned = count(1), {""}

        def obtain(index: int, on_progress: OnProgress) -> Outcome:
            self._finished[index] = pool.obtain(self._work[index], on_progress)
            return self._finished[index]

        def announce(outcome: Outcome) -> str:
            if outcome.warnings not in warned:
                warned.add(outcome.warnings)
                watcher.say(outcome.warnings.rstrip("\n"))
            success = "kept from an earlier run" if outcome.reused else "done"
            status = f"FAILED: {outcome.error}" if outcome.error else success
            return f"[{next(numbers)}/{len(self._work)}] {outcome.work.label}: {status}"

        tasks = [Task(each.label, partial(obtain, index)) for index, each in enumerate(self._work)]
        try:
            run_tasks(tasks, watcher, announce, pool.slots)
        except KeyboardInterrupt:
            # The tools are stopped too, and that is no failure of a point.
            self._finished = {n: each for n, each in self._finished.items() if not each.error}
            raise

    def record(self) -> Sweep:
        """The operations of one point become one run, as its own command would give it."""
        runs: dict[tuple[str, HardwareConfig], list[Run]] = defaultdict(list)
        syntheses, failures = [], []
        for _, outcome in sorted(self._finished.items()):
            work, record = outcome.work, outcome.record
            if isinstance(record, Synthesis):
                syntheses.append(record)
            elif isinstance(record, Run) and isinstance(work, Simulation):
                runs[work.subject, work.setup.config].append(record)
            else:
                failures.append(work.failure(outcome.error or ""))
        gathered = list(map(joined, runs.values()))
        return Sweep.model_validate(
            {"runs": gathered, "syntheses": syntheses, "failures": failures}
        )
