"""The workloads that there are. The layers above reach them only through this list."""

from csram.support.errors import InputError
from csram.workloads.frodo.workload import FrodoKem
from csram.workloads.matmul.workload import Matmul
from csram.workloads.program import UserPrograms
from csram.workloads.workload import AnyWorkload, Options, Variant

# Those that have names for --variant.
BUILT_IN: list[AnyWorkload] = [FrodoKem(), Matmul()]
USER_PROGRAMS = UserPrograms()
DEFAULT_VARIANT = FrodoKem.default_variant


def find_variant(name: str, options: Options) -> tuple[AnyWorkload, Variant]:
    """An option that is None or False has not been given."""
    given = {key: value for key, value in options.items() if value}
    for workload in BUILT_IN:
        if variant := workload.find_variant(name, given):
            if foreign := given.keys() - {option.name for option in workload.options}:
                raise InputError(f"{workload.name} has no --{min(foreign).replace('_', '-')}")
            return workload, variant
    expected = ", or ".join(workload.variant_names for workload in BUILT_IN)
    raise InputError(f"unknown variant {name!r}: expected {expected}")


def workload_called(name: str) -> AnyWorkload:
    """A result of a workload that this csram lacks is shown as a user's program would be."""
    return next((workload for workload in BUILT_IN if workload.name == name), USER_PROGRAMS)
