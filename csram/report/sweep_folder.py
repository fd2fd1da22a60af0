"""The folder that `csram sweep --out` fills."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from csram.records.kem import KemRun
from csram.records.reading import SWEEP_FILE, SWEEP_TABLE, read_result
from csram.records.results import Results
from csram.records.sweep import AnyRun, Sweep
from csram.report.points import points_table
from csram.support.errors import InputError
from csram.support.folders import make_folder, write_files
from csram.support.outputs import RESULTS, Output
from csram.workloads.registry import workload_called
from csram.workloads.workload import AnyWorkload


@dataclass(frozen=True)
class SweepFolder:
    path: Path
    workloads: Sequence[AnyWorkload]

    def prepare(self) -> list[Output]:
        make_folder(self.path)
        return [Output(self.path / SWEEP_FILE, RESULTS), Output(self.path / SWEEP_TABLE)]

    def write(self, sweep: Sweep) -> None:
        results = Results([sweep])
        workloads = [*self.workloads, *(workload_called(each.workload) for each in results.points)]
        table = points_table(results, workloads).csv()
        write_files(self.path, {SWEEP_FILE: json.dumps(sweep.to_json()), SWEEP_TABLE: table})

    def add(self, unfinished: Sweep) -> None:
        """Keeps all that an earlier sweep left here, but for what has been measured again."""
        if not unfinished.measurements:
            return
        try:
            earlier = read_result(self.path)
        except InputError:
            earlier = None
        self.write(_merged(earlier, unfinished) if isinstance(earlier, Sweep) else unfinished)


def _not_redone(run: AnyRun, later: Sweep) -> AnyRun | None:
    """A KEM's operations are measured one by one, so some of an earlier run's may be left."""
    same = [each for each in later.runs if each.point().identity == run.point().identity]
    if not same:
        return run
    if not isinstance(run, KemRun):
        return None
    left = {name: each for name, each in run.ops.items() if name not in same[0].point().ops}
    return run.model_copy(update={"ops": left}) if left else None


def _merged(earlier: Sweep, later: Sweep) -> Sweep:
    runs = filter(None, (_not_redone(run, later) for run in earlier.runs))
    priced = [(s.tech, design.config) for s in later.syntheses for design in s.designs.values()]
    syntheses = [
        survey
        for survey in earlier.syntheses
        if any((survey.tech, design.config) not in priced for design in survey.designs.values())
    ]
    return Sweep.model_validate(
        {
            "runs": [*runs, *later.runs],
            "syntheses": [*syntheses, *later.syntheses],
            "failures": Results([earlier, later]).failures,
        }
    )
