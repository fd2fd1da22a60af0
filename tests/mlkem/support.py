"""Targets, keys and stand-ins that the ML-KEM tests share."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from csram.config import load_config
from csram.workloads.kem.cases import decaps_case, encaps_case, make_cases
from csram.workloads.kem.firmware import Part
from csram.workloads.kem.kat import record_coins
from csram.workloads.mlkem import model
from csram.workloads.mlkem.firmware import Target
from csram.workloads.mlkem.implementations import IMPLEMENTATIONS
from csram.workloads.mlkem.scheme import MLKEM
from csram.workloads.mlkem.variants import SEED_BYTES, VARIANTS, Q
from csram.workloads.mlkem.workload import MlKem
from tests.kem.support import each

FOLDER = Path(__file__).parent
ACVP = json.loads((FOLDER / "acvp_cases.json").read_text())
SMALLEST = VARIANTS[0]
# Each implementation on its own hardware, and on any other that it is made for.
SUBJECTS = [(i.name, i.default_hw) for i in IMPLEMENTATIONS] + [("nmc-full", "lattice-wide")]

each_variant = each("variant", VARIANTS)
each_subject = pytest.mark.parametrize("subject", SUBJECTS, ids="-on-".join)


def make_target(variant, name, hw=None, line_bits=None):
    implementation = MlKem().find_implementation(name)
    return Target(variant, implementation, load_config(hw or implementation.default_hw, line_bits))


def changed(target, **fields):
    return replace(target, implementation=replace(target.implementation, **fields))


def with_flag(target, flag):
    implementation = target.implementation
    parts = tuple(replace(part, flags=(*part.flags, flag)) for part in implementation.parts)
    return changed(target, parts=parts, core_flags=(*implementation.core_flags, flag))


def with_stand_ins(target, **stand_ins):
    """The core calls functions of firmware/stand_ins.c in place of those named."""
    implementation = target.implementation
    flags = implementation.core_flags
    part = Part((str(FOLDER / "firmware" / "stand_ins.c"),), flags)
    renames = (f"-D{function}={stand_in}" for function, stand_in in stand_ins.items())
    return changed(target, core_flags=(*flags, *renames), parts=(*implementation.parts, part))


def record_cases(variant, record=0):
    return make_cases(MLKEM, variant, record_coins(variant, record))


def record_keys(variant, record=0):
    return model.keygen(variant, record_coins(variant, record).keygen)


def encaps_to(variant, ek, m=bytes(range(32))):
    return encaps_case(MLKEM, variant, ek, m)


def decaps_with(variant, dk, c):
    return decaps_case(MLKEM, variant, dk, c)


def with_coefficient(variant, key, index, value):
    """Changes one coefficient of the vector that starts an ek or a dk."""
    numbers = model.decode(key[: variant.vector_bytes], 12).ravel()
    numbers[index] = value
    return model.encode(numbers, 12) + key[variant.vector_bytes :]


def unreduced(variant, ek, dk):
    """The same keys with q added to every coefficient that has room, and with the new ek's hash."""

    def raised(key):
        numbers = model.decode(key[: variant.vector_bytes], 12)
        return model.encode(numbers + Q * (numbers + Q < 1 << 12), 12)

    ek = raised(ek) + ek[variant.vector_bytes :]
    return ek, raised(dk) + ek + model.h(ek) + dk[-SEED_BYTES:]
