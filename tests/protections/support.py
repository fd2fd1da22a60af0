"""Targets and cases that the tests of masking and of the resident key share."""

from dataclasses import replace

from csram.sim.bus import record_bus
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.protections import protected_cases
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.kat import record_coins
from csram.workloads.kem.runs import check_result, make_job
from tests.frodo.support import make_target
from tests.hardware.checked_soc import checked_soc, record_ram_port
from tests.shared_models import on_shared_model, shared_hardware


def protected(variant, name, protection, hw=None):
    implementation = find_implementation(name)
    target = make_target(variant, implementation, hw or shared_hardware(implementation))
    return replace(target, protection=protection)


def decapsulation(target, coins=None):
    variant = target.variant
    coins = coins or record_coins(variant)
    case = make_cases(FRODO, variant, coins)[2]
    return protected_cases(target.protection, variant, [case], coins.keygen)[0]


def monitored(target, case):
    """The core's data bus and then any DMA's port, in runs whose outputs match the model's."""
    job = make_job(target, case)
    runs = [record_bus(on_shared_model(job))]
    if target.config.has("dma"):
        runs.append(record_ram_port(replace(job, observers=(checked_soc(target.config),))))
    for result, _ in runs:
        check_result(target, case, job, result)
    return [record for _, record in runs]
