"""Every implementation gives exact outputs. `run_operation` checks each against the model."""

import hashlib
from dataclasses import replace

import pytest

from csram.config import load_config
from csram.sim.memory import STACK_PAINT
from csram.sim.run import simulate
from csram.support.errors import InputError, RunError
from csram.workloads.frodo.firmware import PHASES, Target
from csram.workloads.frodo.implementations import IMPLEMENTATIONS, find_implementation
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import DEFAULT_VARIANT, VARIANTS, find_variant
from csram.workloads.kem.cases import decaps_case
from csram.workloads.kem.runs import REGION, check_result, make_job
from tests.frodo.support import (
    LIVE_FRAME_BYTES,
    SMALL_AES,
    SMALL_SHAKE,
    assert_first_record,
    assert_within_the_stack_wipe,
    each_implementation,
    each_small_variant,
    make_target,
    part_from_tests,
    record_cases,
    run_record,
)
from tests.kem.support import each, flip, run_on_odd_buffers, run_operation
from tests.shared_models import shared_hardware
from tests.tiers import long

NEAR_MEMORY = [i for i in IMPLEMENTATIONS if i.extensions and "corev" not in i.extensions]

# With every extension, so that all implementations share one build for each width.
OTHER_WIDTHS = [
    ("lattice-wide", 1024, 4),
    *(long(*each) for each in [("full", 64, 16), ("full", 256, 2), ("wide", 1024, 4)]),
    long("full", 512, 1),
]


def assert_rejected(target, offset, bit):
    inputs = record_cases(target.variant)[2].inputs
    sk, ct = inputs["sk"], flip(inputs["ct"], offset, bit)
    run = run_operation(target, decaps_case(FRODO, target.variant, sk, ct))
    s = sk[: target.variant.secret_bytes]
    shake = hashlib.shake_128 if len(s) == 16 else hashlib.shake_256
    assert run.outputs["ss"] == shake(ct + s).digest(len(s))


@each("variant", VARIANTS)
def test_every_variant_runs_at_full_size(variant):
    # The implementations and the operations take turns. The long test has them all.
    turn = VARIANTS.index(variant)
    target = make_target(variant, IMPLEMENTATIONS[turn % len(IMPLEMENTATIONS)])
    run = run_operation(target, case := record_cases(variant)[(turn + turn // 9) % 3])
    assert run.outputs == case.expected
    assert_within_the_stack_wipe(run)


@pytest.mark.long
@each_implementation
@each("variant", VARIANTS)
def test_every_variant_reproduces_its_whole_known_answer(variant, implementation):
    assert_first_record(make_target(variant, implementation), "fast")


@pytest.mark.long
@each("variant", VARIANTS)
def test_spike_reproduces_every_known_answer_too(variant):
    implementation = NEAR_MEMORY[VARIANTS.index(variant) % len(NEAR_MEMORY)]
    assert_first_record(make_target(variant, implementation, "full"), "spike")


def test_simd_hash_ends_on_a_short_block_of_a():
    """At n = 976 its blocks of 62 rows leave 46."""
    variant = find_variant("FrodoKEM-976-SHAKE")
    case = record_cases(variant)[1]
    run = run_operation(make_target(variant, find_implementation("simd-hash")), case, "fast")
    assert run.outputs == case.expected


@pytest.mark.cross_product
@each_implementation
@each_small_variant
@pytest.mark.parametrize("sim", ["fast", long("verilator")])
def test_the_phases_add_up_and_spike_counts_the_same_instructions(sim, variant, implementation):
    hw = shared_hardware(implementation) if sim == "fast" else implementation.default_hw
    target = make_target(variant, implementation, hw)
    timed, uses_csram = run_record(target, sim), bool({*implementation.extensions} - {"corev"})
    for run in timed:
        assert (run.region.csram_instructions > 0) == uses_csram
        assert sum(run.phase(name).cycles for name in PHASES) == run.region.cycles
        assert sum(run.phase(name).instructions for name in PHASES) == run.region.instructions
    if not target.config.corev:  # which Spike does not know
        for run, spike in zip(timed, run_record(target, "spike"), strict=True):
            assert spike.region.cycles is None
            assert run.region.instructions == spike.region.instructions
            assert run.region.csram_instructions == spike.region.csram_instructions


@each("implementation", NEAR_MEMORY)
@pytest.mark.parametrize(("hw", "line_bits", "banks"), OTHER_WIDTHS)
def test_every_line_width_gives_the_same_bytes(hw, line_bits, banks, implementation):
    # `nmc-full` needs 15-bit rows to pack to whole words where they leave a line part empty.
    for variant in (SMALL_SHAKE.shrunk(64), SMALL_AES):
        target = Target(variant, implementation, load_config(hw, line_bits, banks))
        outputs = [run.outputs for run in run_record(target)]
        assert outputs == [case.expected for case in record_cases(variant)]


@pytest.mark.long
@each("implementation", NEAR_MEMORY)
@pytest.mark.parametrize("name", ["FrodoKEM-976-AES", "FrodoKEM-1344-AES"])
def test_large_variants_fit_at_the_widest_lines(name, implementation):
    target = Target(find_variant(name), implementation, load_config("wide"))
    decaps = record_cases(target.variant)[2]
    assert run_operation(target, decaps).outputs == decaps.expected


@pytest.mark.cross_product
@each_implementation
@each_small_variant
def test_any_tampering_gives_exactly_the_rejection_secret(variant, implementation):
    target = make_target(variant, implementation)
    c2, salt = variant.c1_bytes, variant.c1_bytes + variant.c2_bytes
    # Packing is top bit first: a part starts with an entry's top bit and ends with one's lowest.
    starts_and_ends = [(0, c2), (c2, salt), (salt, variant.ct_bytes)][: 2 + variant.salted]
    for start, end in starts_and_ends:
        assert_rejected(target, start, bit=7)
        assert_rejected(target, end - 1, bit=0)


@pytest.mark.parametrize(
    ("name", "hw"), [*((one.name, one.default_hw) for one in IMPLEMENTATIONS), ("nmc-full", "tile")]
)
def test_buffers_may_be_misaligned_and_calls_may_follow_each_other(name, hw):
    target = make_target(SMALL_SHAKE, find_implementation(name), hw)
    # On hardware with a DMA, the check also finds a copy that the CPU did not wait for.
    run_on_odd_buffers(target, record_cases(SMALL_SHAKE), check_bounds=target.config.has("dma"))


@each_implementation
def test_an_operation_leaves_zeros_in_all_the_stack_that_it_used(implementation):
    target = make_target(SMALL_SHAKE, implementation)
    for case in record_cases(SMALL_SHAKE):
        job = make_job(target, case, "fast")
        used = bytes(simulate(job).memory.stack(job.program)).lstrip(STACK_PAINT)
        assert set(used[:-LIVE_FRAME_BYTES]) == {0}


def test_a_wrong_output_fails_the_run():
    idle = {"SHAKE": part_from_tests("idle_generator.c")}
    target = make_target(SMALL_SHAKE, replace(find_implementation("opt"), generators=idle))
    with pytest.raises(RunError, match=r"keygen .* gave a wrong pk"):
        run_operation(target, record_cases(SMALL_SHAKE)[0])


def test_returning_with_the_csram_busy_fails_the_run():
    target = make_target(SMALL_SHAKE, find_implementation("nmc-opt"))
    case = record_cases(SMALL_SHAKE)[0]
    job = make_job(target, case, "fast")
    result = simulate(job)
    busy = replace(result, regions={REGION: replace(result.regions[REGION], ended_busy=True)})
    with pytest.raises(RunError, match="still busy"):
        check_result(target, case, job, busy)


@pytest.mark.quick
@each("implementation", [one for one in IMPLEMENTATIONS if one.extensions])
def test_hardware_without_the_instructions_is_refused_by_extension(implementation):
    with pytest.raises(InputError, match=f"needs the extensions? {implementation.extensions[0]}"):
        Target(DEFAULT_VARIANT, implementation, load_config("plain"))
