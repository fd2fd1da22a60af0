"""The points of a sweep, and the work that they take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from csram.config import HardwareConfig, load_config
from csram.config.choice import HardwareChoice
from csram.sim.job import DEFAULT_SIM
from csram.studies.compare import named_implementations
from csram.studies.measure import chosen_operations
from csram.studies.process import Process
from csram.studies.sweep.work import AreaAndDelay, Simulation, Work
from csram.workloads.workload import AnyWorkload, Implementation, Setup, Variant


@dataclass(frozen=True)
class Grid:
    """An axis left empty has one value: the workload's default, or the hardware's size."""

    variants: Sequence[tuple[AnyWorkload, Variant]]
    implementations: Sequence[str] = ()
    operations: Sequence[str] = ()
    hw: Sequence[str | HardwareConfig] = ()
    line_bits: Sequence[int] = ()
    banks: Sequence[int] = ()
    ext: Sequence[str] = ()  # at every point
    try_ext: Sequence[str] = ()  # none of these, and then each by itself
    sim: str = DEFAULT_SIM
    synthesis: Process | None = None
    energy: bool = False

    def work(self) -> list[Work]:
        """Raises InputError for a name or a configuration that cannot exist.

        Neighbours differ in hardware, so that no core idles while another builds their model.
        """
        energy = self.synthesis if self.energy else None
        distinct = {(v.name, *w.defines(v).items()): (w, v) for w, v in self.variants}
        simulations = []
        for workload, variant in distinct.values():
            names = self.implementations or [workload.default_implementation]
            setups = [
                Setup(workload, variant, implementation, config)
                for implementation in named_implementations(workload, names)
                for config in self._configs(workload, variant, implementation)
            ]
            for operation in chosen_operations(workload, self.operations):
                simulations += [Simulation(each, operation, self.sim, energy) for each in setups]
        configs = dict.fromkeys(each.setup.config for each in simulations)
        process = self.synthesis
        return [*simulations, *(AreaAndDelay(config, process) for config in configs if process)]

    def _configs(
        self, workload: AnyWorkload, variant: Variant, implementation: Implementation
    ) -> Iterable[HardwareConfig]:
        default = [None]
        extensions = [self.ext, *((*self.ext, tried) for tried in self.try_ext)]
        axes = product(
            self.hw or default, extensions, self.line_bits or default, self.banks or default
        )
        found: dict[HardwareConfig, None] = {}
        for hw, ext, line_bits, banks in axes:
            choice = HardwareChoice(hw, line_bits, banks, ext)
            config = workload.hardware(variant, implementation, choice)
            # A file made by `csram config` keeps its source's name; such a one goes by its path.
            if isinstance(hw, str) and self._shares_its_name(hw):
                config = replace(config, name=config.name.replace(load_config(hw).name, hw, 1))
            found[config] = None
        return found

    def _shares_its_name(self, hw: str) -> bool:
        own = load_config(hw)
        return any(other.name == own.name and other != own for other in map(load_config, self.hw))
