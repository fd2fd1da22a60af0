"""Programs written for the release still build and run, by the commands that it gave."""

import hashlib
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest

from csram.support.resources import SOURCE_ROOT
from csram.workloads.frodo import implementations
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.protections import RESIDENT_KEY, with_resident_key
from csram.workloads.kem.firmware import Part
from tests.frodo.support import SMALL_SHAKE, make_target, record_cases, run_record
from tests.kem.support import run_operation
from tests.lib.support import PROGRAMS
from tests.run.support import c_program, run, write

RELEASED = SOURCE_ROOT / "tests/data/released"
SW = SOURCE_ROOT / "sw"
# The release's lists of files, in sw/matmul and in sw/frodo.
KERNELS = {
    "ref": "ref.c",
    "opt": "tiles.c opt.c opt_tile.S",
    "simd": "tiles.c simd.c ../frodo/products/simd_tiles.S",
    "nmc-opt": "nmc_opt.c blocks.c",
    "nmc-full": "nmc_full.c blocks.c",
}
CORE = Part(("kem.c", "randombytes.c", "bytes.c", "wipe_stack.S"))
KECCAK = ("symmetric/shake.c", "symmetric/keccak_f1600.S")


def run_released(name, *arguments):
    """Runs the command in the example's opening comment, which exits with 0 if it is right."""
    comment = re.search(r"csram run \S+ (.*(?:\n//       .*)*)", (RELEASED / name).read_text())[1]
    command = re.sub(r"(\S+){(.*),(.*)}", r"\1\2 \1\3", comment.replace("\n//", ""))
    outcome = run(RELEASED / name, *shlex.split(command), "--hw=full", *arguments)
    assert outcome.status == 0, outcome.err
    assert "warning" not in outcome.err
    return outcome


@pytest.mark.parametrize("name", ["aes_ctr.c", "fir.c"])
def test_a_released_example_runs(name, monkeypatch):
    monkeypatch.chdir(SOURCE_ROOT)
    run_released(name)


def test_the_released_sha3_example_still_gives_sha3(monkeypatch, tmp_path):
    monkeypatch.chdir(SOURCE_ROOT)
    outcome = run_released("sha3_256.c", f"--dump=message={tmp_path / 'message.npy'}")
    assert hashlib.sha3_256(np.load(tmp_path / "message.npy")).hexdigest() in outcome.out


def assert_runs_every_operation(implementation):
    outputs = [run.outputs for run in run_record(make_target(SMALL_SHAKE, implementation))]
    assert outputs == [case.expected for case in record_cases(SMALL_SHAKE)]


def test_the_released_products_run_with_every_helper_that_they_could_use(tmp_path):
    helpers = (PROGRAMS / "released_helpers.c").read_text()
    path = write(tmp_path / "products.c", (RELEASED / "frodo_products.c").read_text() + helpers)
    write(tmp_path / "lib/bytes.h", "#error the user's own")
    implementation = find_implementation(str(path))
    strict = Part(implementation.products.files)  # so that an undeclared name is an error
    assert_runs_every_operation(replace(implementation, products=strict))


def test_the_released_files_link_behind_api_h(monkeypatch):
    monkeypatch.setattr(implementations, "CORE", CORE)
    assert_runs_every_operation(
        replace(
            find_implementation("opt"),
            hash=Part(("symmetric/hash_cpu.c", *KECCAK)),
            generators={"SHAKE": Part(("symmetric/gen_a_shake.c", *KECCAK))},
        )
    )


def test_the_released_files_link_behind_resident_h(monkeypatch):
    monkeypatch.setattr(implementations, "CORE", CORE)
    files = Part(("in_csram/hash.c", "symmetric/sponge.c"))
    target = make_target(SMALL_SHAKE, replace(find_implementation("nmc-full"), hash=files))
    cases = record_cases(SMALL_SHAKE)
    decaps = with_resident_key(cases, cases[0].coins)[2]
    result = run_operation(replace(target, protection=RESIDENT_KEY), decaps)
    assert result.outputs == decaps.expected


@pytest.mark.parametrize("kernel", KERNELS)
def test_lwe_h_needs_just_the_released_files_and_include_path(kernel, tmp_path):
    body = """
        static uint16_t a[] = {1, 2, 3, 4, 5, 6}, s[] = {7, 8, 9}, b[] = {100, 200};
        lwe_mul_add(b, a, s, 2, 3, 1);
        printf("<%u %u>", b[0], b[1]);"""
    files = [SW / "matmul" / name for name in KERNELS[kernel].split()]
    paths = [f"--cflags='-I{SW / folder}'" for folder in ("matmul", "frodo")]
    hardware = "--hw=corev" if kernel == "simd" else "--hw=full"
    program = c_program(tmp_path, body, '#include "lwe.h"')
    assert "<150 322>" in run(program, *files, *paths, hardware).out


@pytest.mark.parametrize("option", ["-I", "-isystem", "-idirafter"])
def test_a_users_headers_and_functions_may_have_the_librarys_names(option, tmp_path):
    write(tmp_path / "mine/bytes.h", "#define FIRST 4\n")
    write(tmp_path / "mine/lib/fips202.h", "int cslib_fips202_begin(void) { return 2; }\n")
    includes = '#include "bytes.h"\n#include "lib/fips202.h"\n'
    program = c_program(tmp_path, 'printf("<%d%d>", FIRST, cslib_fips202_begin());', includes)
    assert "<42>" in run(program, f"--cflags={option} '{tmp_path / 'mine'}'").out
