"""`--gen-a`: xoshiro128** and Trivium in the model, on the CPU and in their engines."""

import struct

import pytest

from csram.config import load_config
from csram.model.generators import Trivium, Xoshiro
from csram.verify.check import check_streams, small
from csram.verify.testbench import Testbench
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.model import generate_a
from csram.workloads.frodo.variants import DEFAULT_VARIANT, OTHER_GENERATORS
from tests.command import csram
from tests.frodo.support import (
    SMALL_SHAKE,
    each_implementation,
    make_target,
    record_cases,
)
from tests.kem.support import run_operation

each_generator = pytest.mark.parametrize("generator", OTHER_GENERATORS)
NMC_FULL = find_implementation("nmc-full")


def test_xoshiro_gives_version_1_1s_outputs():
    outputs = struct.unpack("<6I", Xoshiro(struct.pack("<4I", 1, 2, 3, 4)).read(24))
    assert outputs == (11520, 0, 5927040, 70819200, 2031721883, 1637235492)


@pytest.mark.parametrize(
    ("key", "iv", "keystream"),
    [
        ("80000000000000000000", "00000000000000000000", "38EB86FF730D7A9CAF8DF13A4420540D"),
        ("0053A6F94C9FF24598EB", "0D74DB42A91077DE45AC", "F4CD954A717F26A7D6930830C4E7CF08"),
    ],
)
def test_trivium_gives_the_estream_vectors(key, iv, keystream):
    assert Trivium(bytes.fromhex(key + iv)).read(16) == bytes.fromhex(keystream)


@pytest.mark.parametrize(
    ("generator", "seed_a", "start"),
    [
        ("xoshiro", struct.pack("<4I", 1, 2, 3, 4), [11520, 0, 0, 0, 0x7080, 0x5A]),
        ("trivium", b"\x80" + bytes(15), [0xEB38, 0xFF86, 0x0D73, 0x9C7A, 0x8DAF, 0x3AF1]),
    ],
)
def test_a_starts_with_the_stream_of_its_seed(generator, seed_a, start):
    assert generate_a(SMALL_SHAKE.with_generator(generator), seed_a)[0, :6].tolist() == start


@pytest.mark.cross_product
@each_generator
@each_implementation
def test_the_cpus_generator_gives_the_models_ciphertext(implementation, generator):
    variant = SMALL_SHAKE.with_generator(generator)
    _, encaps, _ = record_cases(variant)
    target = make_target(variant, implementation)
    run = run_operation(target, encaps)
    assert run.outputs == encaps.expected != record_cases(SMALL_SHAKE)[1].expected


def test_the_engines_match_their_models_on_random_streams():
    config = small(load_config("plain", ext=("sequencer", *OTHER_GENERATORS)))
    assert check_streams(Testbench.build(config), 5000).missed(config) == []


@pytest.mark.long
@each_generator
def test_the_engine_keeps_up_with_the_alu(generator):
    variant = DEFAULT_VARIANT.with_generator(generator)
    target = Target(variant, NMC_FULL, load_config("full", ext=OTHER_GENERATORS))
    for case in record_cases(variant):
        region = run_operation(target, case).region
        assert variant.n**2 / 4 <= region.activity[f"{generator}_busy"] < variant.n**2 / 3
        assert region.cycles <= 490_000


@each_generator
def test_the_flag_adds_an_engine_only_to_nmc_fulls_default_hardware(generator):
    assert NMC_FULL.hardware(generator).has(generator)
    assert not NMC_FULL.hardware(generator, "full").has(generator)
    assert not find_implementation("opt-hash").hardware(generator).has(generator)


def test_every_output_says_that_it_is_not_frodokem(tmp_path):
    def run(command, *more):
        flags = f"{command} --gen-a XOSHIRO --impl nmc-full --op keygen --hw full --sim fast"
        return csram(*flags.split(), *more)

    for result in (run("kem", "--out", str(tmp_path)), run("compare")):
        assert "not FrodoKEM" in result.out
        assert "not FrodoKEM" in result.err
        assert "thesis" not in result.out
    assert "(not FrodoKEM) wrote pk.bin, sk.bin" in (tmp_path / "NOT-FRODOKEM.txt").read_text()
    report = run("kem", "--json").json
    assert (report["variant"], report["is_frodokem"]) == ("Frodo-640-xoshiro (not FrodoKEM)", False)
