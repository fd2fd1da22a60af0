"""The measurements behind the figures. Each is made once for each state of the sources."""

import json
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from typing import Any

from csram.cli.sweep import obtain_all
from csram.errors import RunError
from csram.frodo.cases import Operation
from csram.frodo.implementations import find_implementation
from csram.frodo.variants import DEFAULT_VARIANT, find_variant
from csram.report.results import Config, Results, Run, results_from
from csram.sweep.grid import Grid, gather
from csram.sweep.machines import Local, Outcome
from csram.sweep.work import Process, Simulation, Work

TECH = "sg13g2"


def grid(
    *impls: str,
    variants: Sequence[str] = (DEFAULT_VARIANT.name,),
    synth: bool = False,
    energy: bool = False,
    **axes: Any,
) -> Grid:
    """As the flags of `csram sweep`; `axes` are the other fields of Grid."""
    return Grid(
        [find_variant(name) for name in variants],
        [find_implementation(name) for name in impls],
        synthesis=Process(TECH) if synth or energy else None,
        energy=energy,
        **axes,
    )


class Lab:
    def __init__(self, trusted: Results) -> None:
        self._trusted = trusted
        self._known: dict[str, Results] = {}

    def sweep(self, *grids: Grid) -> Results:
        """The runs come in the grids' order."""
        work = {repr(each): each for chosen in grids for each in chosen.work()}
        for key, each in work.items():
            if key not in self._known and (found := self._from_trusted(each)):
                self._known[key] = found
        finished: dict[int, Outcome] = {}
        obtain_all([work[key] for key in work if key not in self._known], Local(), finished)
        for outcome in finished.values():
            if outcome.error:
                raise RunError(f"{outcome.work.label}: {outcome.error}")
            self._known[repr(outcome.work)] = results_from(gather([outcome]))
        results = Results()
        for known in (self._known[key] for key in work):
            results.surveys += known.surveys
            for run in known.runs:
                results.add(run)
        return results

    def kem(
        self,
        impl: str,
        variant: str = DEFAULT_VARIANT.name,
        hw: str | None = None,
        line_bits: int | None = None,
        banks: int | None = None,
        operations: Sequence[Operation] = (),
        energy: bool = False,
    ) -> Run:
        given = {"hw": hw, "line_bits": line_bits, "banks": banks}
        axes: dict[str, Any] = {name: [value] for name, value in given.items() if value}
        point = grid(impl, variants=[variant], operations=operations, energy=energy, **axes)
        return self.sweep(point).runs[0]

    @staticmethod
    @cache
    def csram(*arguments: str) -> Any:
        """The JSON of any command. Its builds and syntheses are cached; its simulations are not."""
        command = [sys.executable, "-m", "csram", *arguments, "--json"]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if done.returncode:
            raise RunError(f"csram {' '.join(arguments)} failed")
        return json.loads(done.stdout)

    def _from_trusted(self, work: Work) -> Results | None:
        config = Config.model_validate(work.config.to_json())
        if not isinstance(work, Simulation):
            surveys = [
                survey.model_copy(update={"designs": {name: design}})
                for survey in self._trusted.surveys
                for name, design in survey.designs.items()
                if (survey.tech, design.config) == (work.process.tech, config)
            ]
            return Results(surveys=surveys[-1:]) if surveys else None
        point = work.variant.name, work.implementation.name, work.sim, config
        runs = [
            run.model_copy(update={"ops": {work.operation: measured}})
            for run in self._trusted.runs
            if run.point == point and (measured := run.ops.get(work.operation))
            if not work.energy or (measured.energy and measured.energy.tech == work.energy.tech)
        ]
        return Results(runs) if runs else None
