"""`api.compare`, for any workload."""

from csram.api import arguments
from csram.api.arguments import File, Files, Hardware, Names, texts
from csram.records.sweep import Comparison
from csram.sim.job import DEFAULT_SIM
from csram.studies.compare import rivals
from csram.studies.measure import chosen_operations, measure
from csram.support.tasks import SILENT, Watcher
from csram.workloads import registry


def compare(
    *,
    variant: str = registry.DEFAULT_VARIANT,
    impl: Files = (),
    op: Names = (),
    hw: Hardware | None = None,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
    sim: str = DEFAULT_SIM,
    energy: bool = False,
    tech: File | None = None,
    download: bool = False,
    clock_ns: float | None = None,
    watcher: Watcher = SILENT,
    **options: str | bool | None,
) -> Comparison:
    """Runs several implementations on the same inputs. `options` are the workload's own flags."""
    sim = arguments.simulator(sim)
    process = arguments.energy_process(energy, tech, download, clock_ns, sim)
    workload, found = registry.find_variant(variant, options)
    choice = arguments.hardware(hw, line_bits, banks, ext)
    setups = rivals(workload, found, texts(impl), choice, sim)
    runs = measure(setups, chosen_operations(workload, texts(op)), sim, process, watcher)
    return Comparison.model_validate({"runs": runs})
