"""AES, the constant-time helpers, copying and wiping."""

import numpy as np
import pytest
from Crypto.Cipher import AES

from tests.lib.support import CPU, PROGRAMS, random_bytes, run_with
from tests.run.support import assert_refused, run

pytestmark = pytest.mark.quick


def test_aes_matches_pycryptodome(tmp_path):
    keys, blocks = random_bytes(64 * 17).reshape(64, 17), random_bytes(64 * 16).reshape(64, 16)
    loads = {"keys": keys, "blocks": blocks}
    _, (encrypted,) = run_with(tmp_path, "aes.c", CPU, loads=loads, dumps=["blocks"])
    for key, block, result in zip(keys, blocks, encrypted, strict=True):
        assert bytes(result) == AES.new(bytes(key[:16]), AES.MODE_ECB).encrypt(bytes(block))


@pytest.mark.parametrize("level", ["-O0", "-O2", "-Os"])
def test_any_set_bit_chooses_the_other_bytes_in_the_same_cycles(level, tmp_path):
    kept, other, cycles = random_bytes(64 * 13).reshape(64, 13), random_bytes(13), set()
    for values in ([0] * 64, [*(1 << bit for bit in range(32)), *[0, 2**32 - 1] * 16]):
        differences = np.array(values, np.uint32)
        loads = {"differences": differences, "kept": kept, "other": other}
        flags = (f"--cflags={level}", "--sim=verilator")
        document, (masks, chosen) = run_with(
            tmp_path, "choose.c", *flags, loads=loads, dumps=["masks", "kept"]
        )
        assert np.array_equal(masks, np.where(differences, 2**32 - 1, 0))
        assert np.array_equal(chosen, np.where(differences[:, None], other, kept))
        cycles.add(document["cycles"])
    assert len(cycles) == 1


def test_copying_and_wiping_touch_just_their_bytes(tmp_path):
    source, rows = random_bytes(148), np.full((140, 4, 148), 0xA5, np.uint8)
    loads = {"source": source, "copied": rows, "wiped": rows}
    _, results = run_with(tmp_path, "bytes.c", CPU, loads=loads, dumps=["copied", "wiped"])
    copied, wiped = rows.copy(), rows.copy()
    for length, at in np.ndindex(rows.shape[:2]):
        copied[length, at, at : at + length] = source[length % 3 :][:length]
        wiped[length, at, at : at + length - length % 4] = 0
    assert np.array_equal(results, [copied, wiped])


@pytest.mark.parametrize("depth", [64, 2048, 8192])
def test_a_stack_wipe_clears_just_its_depth(depth):
    outcome = run(PROGRAMS / "stack_wipe.S", f"--cflags=-DBYTES={depth}", "--json")
    assert outcome.json["exit_code"] == depth


def test_a_stack_wipe_of_a_part_of_a_burst_is_refused():
    assert_refused(run(PROGRAMS / "stack_wipe.S", "--cflags=-DBYTES=100"), 2, "multiple of 64")
