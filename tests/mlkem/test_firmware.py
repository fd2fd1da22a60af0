"""Every implementation does as the model does. `run_operation` raises if one does not."""

from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np
import pytest

from csram.build.firmware import Source, build_closed_firmware
from csram.config import load_config
from csram.sim.job import Job
from csram.sim.memory import STACK_PAINT
from csram.sim.run import simulate
from csram.support.errors import RunError
from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.firmware import Part
from csram.workloads.kem.kat import RECORDS, Coins
from csram.workloads.kem.runs import check_result, make_job
from csram.workloads.mlkem import model
from csram.workloads.mlkem.scheme import MLKEM
from csram.workloads.mlkem.variants import SEED_BYTES, VARIANTS, N, Q
from tests.kem.support import ODD_BUFFERS, ODD_OFFSETS, flip, run_on_odd_buffers, run_operation
from tests.mlkem.support import (
    FOLDER,
    SMALLEST,
    SUBJECTS,
    changed,
    decaps_with,
    each_subject,
    each_variant,
    encaps_to,
    make_target,
    record_cases,
    record_keys,
    unreduced,
    with_coefficient,
    with_flag,
    with_stand_ins,
)
from tests.tiers import long

MODULUS_CHECK_FAILED, HASH_CHECK_FAILED = 2, 3
LEAST_WIPE = 64


def status_of(target, case):
    job = make_job(target, case, "fast")
    result = simulate(job)
    check_result(target, case, job, result)
    return result.exit_code


@cache
def cases_with_a_long_entry(variant, index):
    """An entry of the matrix, the first or the last, needs a fourth block of the XOF."""
    for number in count():
        d = number.to_bytes(SEED_BYTES, "little")
        rho, _ = model.g(d + bytes([variant.k]))
        if model.sample_ntt(rho + bytes([index % variant.k] * 2))[1] > 3:
            return make_cases(MLKEM, variant, Coins(d + rho, rho))


def wipe_is_deepest(target, program, result):
    """Whether the deepest bytes that were ever written are all the wipe's zeros."""
    used = bytes(result.memory.stack(program)).lstrip(STACK_PAINT)
    return used.startswith(bytes(target.implementation.stack_bytes))


def assert_right(target):
    for case in (*record_cases(target.variant), *cases_with_a_long_entry(target.variant, -1)):
        job = make_job(target, case, "fast")
        check_result(target, case, job, result := simulate(job))
        assert wipe_is_deepest(target, job.program, result)


@pytest.mark.cross_product
@each_subject
@each_variant
class TestEach:
    @pytest.fixture
    def target(self, variant, subject):
        return make_target(variant, *subject)

    def test_each_operation_is_right_and_its_phases_add_up(self, target):
        for case in record_cases(target.variant):
            done = run_operation(target, case)
            assert sum(done.phase(name).cycles for name in target.phases) == done.region.cycles

    def test_an_entry_may_need_a_fourth_block(self, target, variant):
        keygen, *_ = cases_with_a_long_entry(variant, 0)
        for case in (keygen, *cases_with_a_long_entry(variant, -1)):
            run_operation(target, case)

    def test_one_wrong_bit_at_either_end_of_either_part_is_rejected(self, target, variant):
        dk, c = record_cases(variant)[2].inputs.values()
        dk_pke, c1_bits, c_bits = dk[: variant.vector_bytes], 8 * variant.c1_bytes, 8 * len(c)
        for bit in (0, c1_bits - variant.du, c1_bits, c_bits - variant.dv):
            wrong = flip(c, *divmod(bit, 8))
            # The message is the same, so the second encryption differs in that bit alone.
            assert model.decrypt(variant, dk_pke, wrong) == model.decrypt(variant, dk_pke, c)
            done = run_operation(target, decaps_with(variant, dk, wrong))
            assert done.outputs["ss"] == model.rejection_secret(variant, dk, wrong)

    def test_a_secret_key_need_not_be_reduced(self, target, variant):
        ek, dk = unreduced(variant, *record_keys(variant))
        c, key = model.encaps(variant, ek, bytes(SEED_BYTES))
        assert run_operation(target, decaps_with(variant, dk, c)).outputs["ss"] == key

    def test_the_largest_coefficients_overflow_nothing(self, target, variant):
        ek, dk = record_keys(variant)
        run_operation(target, encaps_to(variant, with_coefficient(variant, ek, slice(None), Q - 1)))
        # A key that works although all of s is 4095: a rejection would hide a wrong product.
        s = np.full((variant.k, N), (1 << 12) - 1)
        t = model.dot(model.matrix(variant, rho := ek[-SEED_BYTES:]), s)
        dk = model.encode(s, 12) + (ek := model.encode(t, 12) + rho) + model.h(ek) + rho
        for m in (bytes(SEED_BYTES), b"\xff" * SEED_BYTES):
            run_operation(target, decaps_with(variant, dk, model.encaps(variant, ek, m)[0]))

    def test_the_firmware_checks_the_modulus(self, target, variant):
        ek, last = record_keys(variant)[0], variant.k * N - 1
        verdicts = [(at, value) for at in (0, last) for value in (Q - 1, Q)] + [(N + 77, 4095)]
        for index, value in verdicts:
            case = encaps_to(variant, with_coefficient(variant, ek, index, value))
            assert status_of(target, case) == (MODULUS_CHECK_FAILED if value >= Q else 0)

    def test_the_firmware_checks_the_hash(self, target, variant):
        dk, c = record_cases(variant)[2].inputs.values()
        digest = variant.vector_bytes + variant.pk_bytes
        for offset in (variant.vector_bytes, digest - 1, digest, digest + SEED_BYTES - 1):
            case = decaps_with(variant, flip(dk, offset, 7), c)
            assert status_of(target, case) == HASH_CHECK_FAILED

    def test_buffers_may_have_any_alignment_and_no_call_goes_below_the_wipe(self, target, variant):
        cases = cases_with_a_long_entry(variant, -1)
        for offsets in ((0,) * 5, ODD_OFFSETS, (2, 0, 3, 0, 2), (0, 2, 0, 1, 0)):
            result = run_on_odd_buffers(target, cases, offsets)
            assert wipe_is_deepest(target, target.build(ODD_BUFFERS), result)


@pytest.mark.parametrize(
    "subject", [each if each[1] in ("plain", "lattice") else long(each) for each in SUBJECTS]
)
def test_a_refusal_does_not_disturb_the_next_call(subject):
    target, (keygen, encaps, _) = make_target(SMALLEST, *subject), record_cases(SMALLEST)
    program = target.build(Part((str(FOLDER / "firmware" / "after_refusals.c"),)))
    ct, ss = encaps.expected.values()
    expected, coins = {"ct": ct, "sent": ss, "received": ss}, keygen.coins + 2 * encaps.coins
    job = Job(program, target.config, dumps=tuple(expected), random_bytes=coins, sim="fast")
    result = simulate(job)
    assert (result.exit_code, result.dumps) == (0, expected)


def test_a_wipe_that_is_too_shallow_is_found():
    target = changed(make_target(SMALLEST, "opt"), stack_bytes=LEAST_WIPE)
    job = make_job(target, record_cases(SMALLEST)[0], "fast")
    assert not wipe_is_deepest(target, job.program, simulate(job))


def test_a_program_that_is_optimised_as_one_is_linked_once_until_a_source_changes(
    tmp_path, monkeypatch
):
    def exit_code():
        program = build_closed_firmware(config, [Source(source, ("-flto",))], ["-flto"])
        return simulate(Job(program, config, sim="fast")).exit_code

    config, source = load_config("plain"), tmp_path / "main.c"
    for value in (1, 2):
        source.write_text(f"int main(void) {{ return {value}; }}")
        assert exit_code() == value
    monkeypatch.delattr("csram.build.firmware.build_firmware")
    assert exit_code() == 2


@pytest.mark.parametrize(("name", "hw"), [("opt", "mac16"), ("nmc-full", "lattice")])
def test_the_rtl_takes_the_cycles_of_the_fast_simulator(name, hw):
    target = make_target(SMALLEST, name, hw)
    for case in record_cases(SMALLEST):
        assert run_operation(target, case, "verilator").region == run_operation(target, case).region


@pytest.mark.parametrize(
    ("variant", "hw", "blocks"),
    [
        (VARIANTS[0], "lattice-wide", 1),
        long(VARIANTS[1], "lattice", 2),
        long(VARIANTS[2], "lattice", 3),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_short_supply_of_xof_bytes_costs_only_time(variant, hw, blocks):
    target = make_target(variant, "nmc-full", hw)
    short = with_flag(target, f"-DMLKEM_STREAM_BLOCKS={blocks}")
    assert_right(short)
    keygen, *_ = cases_with_a_long_entry(variant, -1)
    assert (
        run_operation(short, keygen).region.instructions
        > run_operation(target, keygen).region.instructions
    )


@pytest.mark.long
@each_variant
@pytest.mark.parametrize("line_bits", [64, 256, 512])
def test_nmc_full_is_right_at_the_other_widths(variant, line_bits):
    assert_right(make_target(variant, "nmc-full", line_bits=line_bits))


@pytest.mark.long
@each_subject
@each_variant
def test_every_record_is_right_in_one_implementation_or_another(variant, subject):
    target = make_target(variant, *subject)
    for record in range(SUBJECTS.index(subject), RECORDS, len(SUBJECTS)):
        for case in record_cases(variant, record):
            run_operation(target, case)


def test_firmware_that_judges_a_key_unlike_the_model_fails_the_run():
    target = with_stand_ins(
        make_target(SMALLEST, "opt"),
        mlkem_row_is_reduced="always_reduced",
        mlkem_same_digest="never_the_same_digest",
    )
    bad_ek = with_coefficient(SMALLEST, record_keys(SMALLEST)[0], 0, Q)
    with pytest.raises(RunError, match=r"returned 0, not 2, although .* modulus check"):
        run_operation(target, encaps_to(SMALLEST, bad_ek))
    with pytest.raises(RunError, match=r"decaps .* returned 3"):
        run_operation(target, record_cases(SMALLEST)[2])


def test_output_from_a_call_that_refused_its_key_fails_the_run():
    target = make_target(SMALLEST, "opt")
    case = encaps_to(SMALLEST, with_coefficient(SMALLEST, record_keys(SMALLEST)[0], 0, Q))
    job = make_job(target, case, "fast")
    job = replace(job, loads={**job.loads, "mlkem_ss": b"\1" * SEED_BYTES})
    with pytest.raises(RunError, match="refused its key, and yet wrote to ss"):
        check_result(target, case, job, simulate(job))
