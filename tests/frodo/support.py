"""Small variants, targets and drivers that the FrodoKEM tests share."""

import re
from pathlib import Path

from csram.config import load_config
from csram.support.resources import source_dir
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import IMPLEMENTATIONS
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import find_variant
from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.firmware import Part
from csram.workloads.kem.kat import record_coins
from tests.frodo.known_answers import FIRST_RECORD, digest, record_text
from tests.kem.support import each, run_operation

# Between them: both moduli, hashes, generators and families, and rows that leave lines part empty.
SMALL_SHAKE = find_variant("FrodoKEM-640-SHAKE").shrunk(48)
SMALL_AES = find_variant("eFrodoKEM-976-AES").shrunk(80)

LIVE_FRAME_BYTES = 64  # of the start-up code, main and the entry point


each_small_variant = each("variant", (SMALL_SHAKE, SMALL_AES))
each_implementation = each("implementation", IMPLEMENTATIONS)


def make_target(variant, implementation, hw=None):
    return Target(variant, implementation, load_config(hw or implementation.default_hw))


def record_cases(variant):
    """Keygen, encaps and decaps of known-answer record 0."""
    return make_cases(FRODO, variant, record_coins(variant))


def run_record(target, sim="fast"):
    return [run_operation(target, case, sim) for case in record_cases(target.variant)]


def assert_within_the_stack_wipe(run):
    source = (source_dir("sw") / "frodo" / "wipe_stack.S").read_text()
    wiped = int(re.search(r"#define WIPED_BYTES (\d+)", source)[1])
    assert run.stack_bytes <= wiped + LIVE_FRAME_BYTES


def assert_first_record(target, sim):
    """Returns three runs that gave the official record 0, and went no deeper than they wiped."""
    runs = run_record(target, sim)
    keygen, encaps, decaps = (run.outputs for run in runs)
    assert digest(record_text(0, **keygen, **encaps)) == FIRST_RECORD[target.variant.name]
    assert decaps["ss"] == encaps["ss"]
    for run in runs:
        assert_within_the_stack_wipe(run)
    return runs


def part_from_tests(name):
    return Part((str(Path(__file__).parent / "firmware" / name),))
