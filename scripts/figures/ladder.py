"""FrodoKEM-640-SHAKE in every implementation on its own hardware, and then on faster hardware."""

from typing import Any

from csram.records.kem import KemRun
from csram.records.point import Point
from csram.records.reading import Result
from csram.records.results import Results
from csram.support.errors import RunError
from csram.workloads.frodo.implementations import CPU_HASH, IMPLEMENTATIONS, find_implementation
from scripts.figures import lab

# A run goes by its implementation or, where nmc-full is on other hardware than its own, by that.
_FASTER = ("wide", "tile")
IN_MEMORY = ("nmc-full", *_FASTER)
NAMES = (*(each.name for each in IMPLEMENTATIONS), *_FASTER)


def _setup(name: str) -> tuple[str, str]:
    return ("nmc-full", name) if name in _FASTER else (name, find_implementation(name).default_hw)


def record(name: str) -> Result:
    impl, hw = _setup(name)
    return lab.sweep_record("--impl", impl, "--hw", hw)


def run(name: str) -> Point:
    (point,) = Results([record(name)]).points
    return point


def priced(name: str) -> Any:
    """Energy takes the RTL, where hashing on the CPU takes minutes: that gets one operation."""
    impl, hw = _setup(name)
    only = ("--op", "keygen") * (find_implementation(impl).hash is CPU_HASH)
    document = lab.with_energy(impl, hw, *only)
    for operation, measured in KemRun.model_validate(document).ops.items():
        if measured.cycles != run(name).ops[operation].cycles:
            raise RunError(f"the RTL and the fast simulator differ in {impl}'s {operation} on {hw}")
    return document
