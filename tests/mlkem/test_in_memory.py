"""`nmc-full`: its speed, its layout, and arithmetic that random keys may not reach."""

from dataclasses import replace

import numpy as np
import pytest

from csram import api
from csram.config import load_config
from csram.config.memory_map import CSRAM_BASE
from csram.sim.job import Job
from csram.sim.run import simulate
from csram.workloads.kem.firmware import Part
from csram.workloads.mlkem import model
from csram.workloads.mlkem.variants import VARIANTS, N, Q
from tests.kem.support import run_operation
from tests.mlkem.support import FOLDER, SMALLEST, make_target, record_cases
from tests.tiers import long

# About 3% above what is measured.
CEILINGS = {
    ("lattice", "ML-KEM-768"): (7_900, 9_300, 13_100),
    ("lattice-wide", "ML-KEM-768"): (3_150, 3_430, 4_500),
    ("lattice-wide", "ML-KEM-1024"): (4_600, 4_600, 6_150),
}


@pytest.mark.parametrize(("hw", "variant"), CEILINGS)
@pytest.mark.parametrize("sim", ["fast", long("verilator")])
def test_no_operation_gets_slower(sim, hw, variant):
    found = [op.cycles for op in api.kem(variant=variant, hw=hw, sim=sim).ops.values()]
    limits = CEILINGS[hw, variant]
    assert all(each <= most for each, most in zip(found, limits, strict=True)), found


@pytest.mark.parametrize(("hw", "most"), [("lattice", 480_000), ("lattice-wide", 115_000)])
def test_the_same_hardware_runs_frodokem(hw, most):
    run = api.kem(variant="FrodoKEM-640-SHAKE", impl="nmc-full", hw=hw, sim="fast")
    assert [op.cycles < most for op in run.ops.values()] == [True] * 3


def test_every_number_is_compressed_and_decompressed_as_the_standard_says():
    target = make_target(SMALLEST, "nmc-full")
    program = target.build(Part((str(FOLDER / "firmware" / "compress_in_memory.c"),)))
    numbers = np.resize(np.arange(Q), (14, N))
    for bits in {1, *(bits for variant in VARIANTS for bits in (variant.du, variant.dv))}:
        fields = model.encode(numbers % (1 << bits), bits)
        loads = {
            "bits": bytes([bits]),
            "numbers": numbers.astype("<u2").tobytes(),
            "fields": fields,
        }
        job = Job(program, target.config, loads, ("compressed", "decompressed"), sim="fast")
        dumps = simulate(job).dumps
        assert dumps["compressed"][: len(fields)] == model.compress(numbers, bits)
        assert dumps["decompressed"] == model.decompress(fields, bits).astype("<u2").tobytes()


def test_it_builds_without_a_warning():
    assert make_target(SMALLEST, "nmc-full").build().warnings == ""


def test_every_phase_is_marked():
    (encaps,) = api.kem(variant=SMALLEST.name, op=["encaps"], sim="fast").ops.values()
    assert [name for name, phase in encaps.phases.items() if not phase.cycles] == []


@pytest.mark.long
def test_it_takes_less_energy_than_the_best_cpu_code_with_the_keccak_engine():
    def microjoules(impl):
        run = api.kem(variant="ML-KEM-768", impl=impl, energy=True, tech="sg13g2")
        return np.array([op.energy.total_uj for op in run.ops.values()])

    assert all(1.5 * microjoules("nmc-full") < microjoules("simd-hash"))


def with_banks(banks):
    return replace(
        make_target(VARIANTS[-1], "nmc-full"), config=load_config("lattice", banks=banks)
    )


def test_the_linker_reserves_each_area_where_the_firmware_uses_it():
    target = with_banks(4)
    symbols = target.build().symbols
    starts = [symbols[f"reserved_area{n}_t"].address - CSRAM_BASE for n in range(4)]
    assert starts == [n * target.config.bank_bytes for n in range(4)]


@pytest.mark.long
@pytest.mark.parametrize("banks", [1, 2, 64])
def test_any_number_of_banks_gives_the_right_answers(banks):
    target = with_banks(banks)
    for case in record_cases(target.variant):
        assert run_operation(target, case, "fast").outputs == case.expected
