"""The tile, the ranking unit and the DMA are used only where that is safe."""

from dataclasses import replace

import pytest

from csram.config import load_config
from csram.sim.run import simulate
from csram.studies.ext.scaffold import write_extension
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import IMPLEMENTATIONS, find_implementation
from csram.workloads.frodo.protections import RESIDENT_KEY
from csram.workloads.frodo.variants import find_variant
from csram.workloads.kem.runs import check_result, make_job
from tests.frodo.support import SMALL_SHAKE, make_target, part_from_tests, record_cases, run_record
from tests.tiers import long

NMC_FULL = find_implementation("nmc-full")
EXPECTED = [case.expected for case in record_cases(SMALL_SHAKE)]


@pytest.mark.parametrize(
    "implementation",
    [
        one if one.name in ("nmc-opt", "opt-hash") else long(one)
        for one in IMPLEMENTATIONS
        if "corev" not in one.extensions
    ],
    ids=lambda one: one.name,
)
def test_every_implementation_runs_on_tile(implementation):
    runs = run_record(make_target(SMALL_SHAKE, implementation, "tile"))
    assert [run.outputs for run in runs] == EXPECTED


def test_files_that_a_user_compiles_without_the_definition_copy_by_the_cpu():
    target = make_target(SMALL_SHAKE, replace(NMC_FULL, definitions=()), "tile")
    runs = run_record(target, "fast")
    assert [run.outputs for run in runs] == EXPECTED
    assert [run.region.activity["dma_busy"] for run in runs] == [0, 0, 0]


def test_what_the_caller_left_in_the_tile_changes_no_key():
    target, keygen = make_target(SMALL_SHAKE, NMC_FULL, "tile"), record_cases(SMALL_SHAKE)[0]
    program = target.build(part_from_tests("used_tile.c"))
    job = replace(make_job(target, keygen, "fast"), program=program)
    assert check_result(target, keygen, job, simulate(job)).outputs == keygen.expected


@pytest.mark.parametrize("line_bits", [64, long(128), long(256), long(512), 1024])
def test_the_largest_variant_fits_the_array_beside_a_resident_key(line_bits):
    config = load_config("tile", line_bits)
    target = Target(find_variant("FrodoKEM-1344-SHAKE"), NMC_FULL, config, RESIDENT_KEY)
    assert target.build().csram_bytes <= config.size_bytes


@pytest.mark.parametrize("name", ["tile", "ranking", "dma"])
def test_a_users_extension_of_the_same_name_is_not_taken_for_the_built_in_one(name, tmp_path):
    write_extension(tmp_path / name)
    theirs = Target(SMALL_SHAKE, NMC_FULL, load_config("full", ext=[str(tmp_path / name)]))
    assert theirs.build().segments == make_target(SMALL_SHAKE, NMC_FULL).build().segments
