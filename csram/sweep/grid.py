"""The points of a sweep, the work that they take, and the document that gathers its outcomes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from csram.config import HardwareConfig, load_config
from csram.frodo.cases import Operation
from csram.frodo.implementations import Implementation
from csram.frodo.variants import Variant
from csram.sweep.machines import Outcome
from csram.sweep.work import Document, Process, Simulation, Synthesis, Work


@dataclass(frozen=True)
class Grid:
    """An axis left empty has one value: the implementation's hardware, or the hardware's size."""

    variants: Sequence[Variant]
    implementations: Sequence[Implementation]
    hw: Sequence[str] = ()
    line_bits: Sequence[int] = ()
    banks: Sequence[int] = ()
    operations: Sequence[Operation] = ()
    ext: Sequence[str] = ()
    sim: str = "verilator"
    synthesis: Process | None = None
    energy: bool = False

    def work(self) -> list[Work]:
        """Raises InputError for a configuration that cannot exist.

        Neighbours differ in hardware, so that no core idles while another builds their model.
        """
        implementations = {each.name: each for each in self.implementations}.values()
        points = [(each, config) for each in implementations for config in self._configs(each)]
        operations = [each for each in Operation if each in (self.operations or Operation)]
        energy = self.synthesis if self.energy else None
        work: list[Work] = [
            Simulation(variant, implementation, config, operation, self.sim, energy)
            for variant in dict.fromkeys(self.variants)
            for operation in operations
            for implementation, config in points
        ]
        if self.synthesis:
            configs = dict.fromkeys(config for _, config in points)
            work += [Synthesis(config, self.synthesis) for config in configs]
        return work

    def _configs(self, implementation: Implementation) -> Iterable[HardwareConfig]:
        default: Sequence[int | None] = [None]
        names = self.hw or [implementation.default_hw]
        axes = product(names, self.line_bits or default, self.banks or default)
        return dict.fromkeys(load_config(*values, self.ext) for values in axes)


def gather(outcomes: Iterable[Outcome]) -> Document:
    """The operations of one point become one run, as `csram kem` would give it."""
    runs: dict[tuple[Variant, str, HardwareConfig], Document] = {}
    syntheses, failures = [], []
    for outcome in outcomes:
        work, document = outcome.work, outcome.document
        if document is None:
            failures.append(_failure(outcome))
        elif isinstance(work, Synthesis):
            syntheses.append(document)
        else:
            point = work.variant, work.implementation.name, work.config
            runs.setdefault(point, document | {"ops": {}})["ops"].update(document["ops"])
    return {"schema": 1, "runs": list(runs.values()), "syntheses": syntheses, "failures": failures}


def _failure(outcome: Outcome) -> Document:
    work = outcome.work
    failure = {"config": work.config.to_json(), "error": outcome.error}
    if isinstance(work, Simulation):
        names = {"variant": work.variant.name, "impl": work.implementation.name}
        return names | {"op": str(work.operation)} | failure
    return failure
