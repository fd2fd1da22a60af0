"""The instructions that `lattice` adds, against Python's integers, and their speed."""

from itertools import product
from random import Random

import numpy as np
import pytest

from csram.isa.encoding import Fault, status_address
from csram.verify.reference import replay
from csram.verify.testbench import Access, Episode, Testbench
from tests.hardware.support import WIDE, assemble, bench, episode, variation
from tests.tiers import long

R = 1 << 16
ODD_MODULI = (3, 3329, 7681, 12289, 65521, 65535)
MODULUS, BOUND = "param 0x11", "param 0x12"
BANK = 1024  # bytes, in each of these builds
UNTOUCHED = b"\xa5"

each_field_width = pytest.mark.parametrize("bits", range(1, 17))


@pytest.fixture(scope="module", params=[128, long(64), long(256), long(1024)])
def testbench(request):
    if request.param == 128:
        return bench("lattice-5-aes-stages")
    is_wide = request.param == WIDE.line_bits
    return Testbench.build(WIDE if is_wide else variation("lattice", line_bits=request.param))


def first_lines(config):
    """Of three banks."""
    return [bank * BANK // config.line_bytes for bank in range(3)]


def stream(values, bits=16):
    """Low bit first."""
    number = sum(value % (1 << bits) << bits * i for i, value in enumerate(values))
    return number.to_bytes(-(-len(values) * bits // 8), "little")


def fields(data, bits, count):
    """Zeros follow the data."""
    number = int.from_bytes(data, "little")
    return [(number >> bits * i) % (1 << bits) for i in range(count)]


def outcomes(testbench, episodes):
    """The RTL's, which must also be the model's."""
    found = testbench.play(episodes).outcomes
    assert found[-1] == replay(testbench.config, episodes)[1]
    assert not any(fault for outcome in found for _, fault in outcome.answers)
    return found


def pairs_for(q):
    """A bank of them: every two corners, random residues, and a residue beside any lane."""
    random = Random(q)
    corners = [x % R for x in (0, 1, 2, q // 2, q // 2 + 1, q - 2, q - 1, q, q + 1, R // 2, -2, -1)]
    pairs = [*product(corners, corners)]
    pairs += [(random.randrange(q), random.randrange(q)) for _ in range(240)]
    return pairs + [(random.randrange(R), random.randrange(q))[:: (-1) ** i] for i in range(128)]


def lane_by_lane(testbench, name, q, before=""):
    """Returns (a, b, the result) for each pair."""
    config, pairs = testbench.config, pairs_for(q)
    a, b, out = first_lines(config)
    program = f"""{MODULUS} {q}; {before}; param 0 {1 << 16 | b}; param 1 0x10001; repeat 4;
        {name}_mmm {out} {a} {b}"""
    lines = {a: stream([x for x, _ in pairs]), b: stream([y for _, y in pairs])}
    (outcome,) = outcomes(testbench, [episode(config, program, lines)])
    results = fields(outcome.memory[2 * BANK : 3 * BANK], 16, BANK // 2)
    return [(*pair, result) for pair, result in zip(pairs, results, strict=True)]


@pytest.mark.parametrize("q", [*ODD_MODULI, 2, 8192, 65534])
def test_sums_and_differences_are_corrected_once(testbench, q):
    for a, b, result in lane_by_lane(testbench, "addmod16", q):
        assert result == ((a + b) % q if a + b < 2 * q else (a + b - q) % R), (a, b)
    for a, b, result in lane_by_lane(testbench, "submod16", q):
        assert result == ((a - b) % q if -q <= a - b < q else (a - b + q * (a < b)) % R), (a, b)


@pytest.mark.parametrize("q", ODD_MODULI)
def test_a_product_is_divided_by_r_and_is_below_q_if_a_factor_is(testbench, q):
    for a, b, result in lane_by_lane(testbench, "mulredc16", q):
        assert (result % q if min(a, b) >= q else result) == a * b * pow(R, -1, q) % q, (a, b)


@pytest.mark.parametrize("q", [2, 3328, 65534])
def test_a_product_takes_an_even_modulus_for_the_next_odd_one(testbench, q):
    for a, b, result in lane_by_lane(testbench, "mulredc16", q):
        assert (result * R - a * b) % (q + 1) == 0, (a, b)


@pytest.mark.parametrize("q", ODD_MODULI)
def test_macredc_adds_to_the_register_and_wraps_at_16_bits(testbench, q):
    for a, b, result in lane_by_lane(testbench, "macredc16", q, before="bcast16_r 65000"):
        assert min(a, b) >= q or result == (65000 + a * b * pow(R, -1, q) % q) % R, (a, b)


def job(config, name, bits, source, room, word=0, before=""):
    """From `source`, which starts at word 1 of bank 0, to `room` bytes at this word of bank 1.

    Every other byte is UNTOUCHED, so a read or a write beyond an operand shows.
    """
    words = config.line_bytes // 8
    (dest_line, dest), (line, start) = (divmod(w, words) for w in (BANK // 8 + word, 1))
    program = f"""{before}; param 6 {start << 8 | dest}; param 7 {room}; param 8 {len(source)};
        {name}_mm {dest_line} {line} {bits}"""
    memory = (8 * UNTOUCHED + source).ljust(config.size_bytes, UNTOUCHED)
    return Episode(memory, assemble(config, program))


def assert_writes(testbench, jobs):
    """Each job is an episode, the word of bank 1 where it starts, and all that it must write."""
    found = outcomes(testbench, [one for one, _, _ in jobs])
    for (one, word, written), outcome in zip(jobs, found, strict=True):
        start = BANK + 8 * word
        assert outcome.memory == one.memory[:start] + written + one.memory[start + len(written) :]
    return found


def shapes(bits):
    """Random sources, and destinations that are shorter and longer, at each word of a chunk."""
    random = Random(bits)
    lengths = (0, 1, 2, 7, 8, 33, 96, 201)
    for index, (length, room) in enumerate(product(lengths, lengths)):
        yield random.randbytes(length), room, 12 + (index + index // 8 + bits) % 4


@each_field_width
def test_packlow_writes_the_low_bits_of_each_lane_and_then_zeros(testbench, bits):
    jobs = []
    for source, room, word in shapes(bits):
        packed = stream(fields(source, 16, len(source)), bits).ljust(room, b"\0")[:room]
        jobs.append((job(testbench.config, "packlow16", bits, source, room, word), word, packed))
    assert_writes(testbench, jobs)


@each_field_width
def test_unpacklow_writes_a_lane_for_each_field_and_then_zeros(testbench, bits):
    jobs = []
    for source, room, word in shapes(bits):
        lanes = stream(fields(source, bits, room))[:room]
        jobs.append((job(testbench.config, "unpacklow16", bits, source, room, word), word, lanes))
    assert_writes(testbench, jobs)


def test_twelve_bits_are_packed_as_in_fips_203(testbench):
    lanes, packed = bytes.fromhex("bc0a 2301"), bytes.fromhex("bc 3a 12")
    config = testbench.config
    jobs = [(job(config, "packlow16", 12, lanes, 3), 0, packed)]
    assert_writes(testbench, [*jobs, (job(config, "unpacklow16", 12, packed, 4), 0, lanes)])


def then_status(config, one):
    status = Access(status_address(config.isa["sift16"].extension))
    return Episode(one.memory, [*one.accesses, status])


@each_field_width
def test_sift_keeps_whole_values_below_the_bound_while_they_fit_and_counts_them(testbench, bits):
    config, random, top = testbench.config, Random(bits), (1 << bits) - 1
    jobs, counts = [], []
    for noise, room, word in shapes(bits):
        bound = random.choice((0, 1, top, min(top + 1, R - 1), *2 * [random.randint(1, top)]))
        near = [random.choice((bound - 1, bound, x)) for x in fields(noise, bits, 8 * len(noise))]
        source = stream(near, bits)[: len(noise)]
        kept = [x for x in fields(source, bits, 8 * len(source) // bits) if x < bound][: room // 2]
        one = job(config, "sift16", bits, source, room, word, f"{BOUND} {bound}")
        jobs.append((then_status(config, one), word, stream(kept)))
        counts.append(len(kept))
    statuses = [outcome.answers[-1][0] for outcome in assert_writes(testbench, jobs)]
    assert statuses == np.cumsum(counts).tolist()


def test_the_status_adds_up_the_jobs_of_a_loop_and_outlives_a_clear(testbench):
    config = testbench.config
    # Each job has four values, and room for three. They keep 2, 3 of 4, and 0.
    source = stream([9, 10, 0, 11, 1, 2, 3, 4, 10, 10, 99, 10])
    loop = f"{BOUND} 10; param 0 0x10003; param 1 1"
    one = job(config, "sift16", 16, source, 6, before=loop)
    *setup, sift = one.accesses
    accesses = [*setup, *assemble(config, "param 8 8; repeat 4"), sift]
    one = Episode(one.memory, accesses + assemble(config, "clear_state"))
    written = stream([9, 0]) + 4 * UNTOUCHED + stream([1, 2, 3])
    found = assert_writes(testbench, 2 * [(then_status(config, one), 0, written)])
    assert [outcome.answers[-1][0] for outcome in found] == [5, 10]


@pytest.mark.parametrize("name", ["packlow16", "unpacklow16", "sift16"])
def test_a_field_of_0_or_17_bits_is_a_fault(testbench, name):
    one = job(testbench.config, name, 1, bytes(8), 8)
    *setup, good = one.accesses
    bad = [good._replace(data=good.data & 0xFFFF | bits << 16) for bits in (0, 17)]
    (outcome,) = testbench.play([Episode(one.memory, setup + bad)]).outcomes
    assert [fault for _, fault in outcome.answers[-2:]] == [Fault.RANGE] * 2


def cycles(testbench, one):
    return testbench.play([one]).timings[0][-1]


@pytest.mark.parametrize("name", ["addmod16", "submod16", "mulredc16", "macredc16"])
def test_the_units_take_a_line_a_cycle(testbench, name):
    a, b, out = first_lines(testbench.config)
    few, many = (
        cycles(testbench, episode(testbench.config, count * f"{name}_mmm {out} {a} {b};"))
        for count in (20, 50)
    )
    assert many - few == 30


def test_a_product_is_ready_after_three_cycles(testbench):
    few, many = (
        cycles(testbench, episode(testbench.config, count * "mulredc16_rrr;")) for count in (20, 50)
    )
    assert many - few == 3 * 30


@pytest.mark.parametrize("name", ["packlow16", "unpacklow16", "sift16"])
@pytest.mark.parametrize("bits", [1, 4, 8, 10, 12, 16])
def test_an_engine_takes_a_cycle_for_four_lanes_unless_its_port_is_slower(testbench, name, bits):
    """The port reads a word, or writes a chunk, in a cycle."""
    config = testbench.config

    def cycles_for(lanes):
        lengths = [lanes * bits // 8, 2 * lanes]
        source, room = reversed(lengths) if name == "packlow16" else lengths
        return cycles(testbench, job(config, name, bits, bytes(source), room, 0, f"{BOUND} 1"))

    chunk = min(256, config.line_bits)
    read, written = (16, bits) if name == "packlow16" else (bits, 16)
    accesses = 256 * read // 64 + 256 * written // chunk
    least = max(256 // 4, accesses)
    slack = least // 8 if chunk == 64 else 0  # the writer then buffers only two words
    assert least <= cycles_for(504) - cycles_for(248) <= least + slack
