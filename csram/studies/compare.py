"""Chooses the implementations that a comparison sets side by side."""

from collections.abc import Sequence

from csram.config.choice import HardwareChoice
from csram.sim.backends import find_backend
from csram.workloads.workload import AnySetup, AnyWorkload, Implementation, Setup, Variant


def named_implementations(workload: AnyWorkload, names: Sequence[str]) -> list[Implementation]:
    """Each once, however it was spelt."""
    return list({each.name: each for each in map(workload.find_implementation, names)}.values())


def rivals(
    workload: AnyWorkload, variant: Variant, names: Sequence[str], choice: HardwareChoice, sim: str
) -> list[AnySetup]:
    """Those named; by default, all that the hardware and the simulator can run."""
    setups = [
        Setup(workload, variant, each, workload.hardware(variant, each, choice))
        for each in named_implementations(workload, names) or workload.implementations
    ]
    if names:
        return setups
    able = [
        setup
        for setup in setups
        if all(map(setup.config.has, setup.implementation.extensions))
        if find_backend(sim).runs_corev or not setup.config.corev
        if workload.offers(variant, setup.implementation)
    ]
    return able or setups[:1]  # whose refusal names the cause
