"""The workloads that there are. The layers above reach them only through this list."""

from collections.abc import Sequence

from csram.support.errors import InputError
from csram.workloads.frodo.workload import FrodoKem
from csram.workloads.kem.workload import AnyKem
from csram.workloads.matmul.workload import Matmul
from csram.workloads.mlkem.workload import MlKem
from csram.workloads.program import UserPrograms
from csram.workloads.workload import AnyWorkload, Options, Variant

KEMS: list[AnyKem] = [FrodoKem(), MlKem()]
# Those that have names for --variant.
BUILT_IN: list[AnyWorkload] = [*KEMS, Matmul()]
USER_PROGRAMS = UserPrograms()
DEFAULT_VARIANT = FrodoKem.default_variant


def find_variant(name: str, options: Options) -> tuple[AnyWorkload, Variant]:
    for workload in BUILT_IN:
        if variant := workload.find_variant(name, _given(options)):
            own_options(workload, options)
            return workload, variant
    raise _unknown(name, BUILT_IN)


def find_kem(variant: str) -> AnyKem:
    for kem in KEMS:
        if kem.owns(variant):
            return kem
    raise _unknown(variant, KEMS)


def own_options(workload: AnyWorkload, options: Options) -> Options:
    """Those that were given. Refuses one that belongs to another workload."""
    given = _given(options)
    if foreign := given.keys() - {option.name for option in workload.options}:
        raise InputError(f"{workload.name} has no --{min(foreign).replace('_', '-')}")
    return given


def _given(options: Options) -> Options:
    """An option that is None or False has not been given."""
    return {key: value for key, value in options.items() if value}


def _unknown(variant: str, workloads: Sequence[AnyWorkload]) -> InputError:
    expected = ", or ".join(workload.variant_names for workload in workloads)
    return InputError(f"unknown variant {variant!r}: expected {expected}")


def workload_called(name: str) -> AnyWorkload:
    """A result of a workload that this csram lacks is shown as a user's program would be."""
    return next((workload for workload in BUILT_IN if workload.name == name), USER_PROGRAMS)
