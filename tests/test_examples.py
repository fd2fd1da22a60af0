"""The examples run by the commands in their opening comments, and agree with other libraries."""

import hashlib
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from Crypto.Cipher import AES

from csram import api
from csram.support.resources import SOURCE_ROOT
from scripts.figures import vector
from tests.command import csram


def run_example(name, folder, *symbols):
    """Returns each region's cycles, and the symbols' bytes."""
    source = (SOURCE_ROOT / "examples" / name).read_text()
    comment = re.search(r"^//   csram (.*(?:\n//       .*)*)", source, re.MULTILINE)[1]
    command = ['"$0" -m csram', comment.replace("\n//", ""), '--json "$@"']
    dumps = [f"--dump={symbol}={folder / symbol}.npy" for symbol in symbols]
    output = subprocess.check_output(
        ["bash", "-c", " ".join(command), sys.executable, *dumps], cwd=SOURCE_ROOT
    )
    cycles = {name: region["cycles"] for name, region in json.loads(output)["regions"].items()}
    return cycles, [np.load(folder / f"{symbol}.npy").tobytes() for symbol in symbols]


def test_packed_operands_make_the_dot_product_fastest(tmp_path):
    cycles, _ = run_example("dot_product.c", tmp_path)
    assert 2 * cycles["csram_raw"] < cycles["csram"] < cycles["cpu"] / 2


def test_sha3_matches_hashlib_and_beats_the_cpu(tmp_path):
    cycles, (message, digest) = run_example("sha3_256.c", tmp_path, "message", "digest")
    assert digest == hashlib.sha3_256(message).digest()
    assert 100 * cycles["csram"] < cycles["cpu"]


def test_aes_ctr_matches_pycryptodome_and_beats_the_cpu(tmp_path):
    cycles, (key, counter, plain, encrypted) = run_example(
        "aes_ctr.c", tmp_path, "key", "counter", "plain", "encrypted"
    )
    assert encrypted == AES.new(key, AES.MODE_CTR, nonce=b"", initial_value=counter).encrypt(plain)
    assert 25 * cycles["csram"] < cycles["cpu"]


def test_fir_matches_numpy_and_beats_the_cpu(tmp_path):
    cycles, dumped = run_example("fir.c", tmp_path, "x", "taps", "y")
    x, taps, y = (np.frombuffer(data, "<u2").astype(int) for data in dumped)
    assert np.array_equal(y, np.correlate(x, taps)[: len(y)] % 2**16)
    assert 10 * cycles["csram"] < cycles["cpu"]


def test_each_job_of_vector_is_right_and_only_unzip_waits_for_a_bank():
    run = csram("run", SOURCE_ROOT / "examples/vector.c", "--hw=vector", "--sim=fast", "--json")
    activity = {name: region["activity"] for name, region in run.json["regions"].items()}
    assert [name for name in activity if activity[name]["stall_bank"]] == ["unzip"]
    assert not any(each["stall_latency"] or each["stall_hazard"] for each in activity.values())
    assert vector.listing() in (SOURCE_ROOT / "docs/reference/builtin-extensions.md").read_text()


INT8_MATMUL = SOURCE_ROOT / "examples/int8_matmul.c"


def test_int8_matmul_makes_28_multiply_accumulates_a_cycle_on_both_timed_simulators(tmp_path):
    cycles, dumped = run_example("int8_matmul.c", tmp_path, "a", "b", "c")
    a, b = (np.frombuffer(data, "i1").astype(int) for data in dumped[:2])
    product = a.reshape(16, 256) @ b.reshape(256, 64)
    assert len(np.unique(product)) > 1000
    assert dumped[2] == product.astype("<i4").tobytes()
    rate = product.size * 256 / cycles["csram"]
    assert rate >= 28

    fast = api.run([INT8_MATMUL], hw="tile", sim="fast", dump=["c"])
    assert fast.regions["csram"].cycles == cycles["csram"]
    assert float(fast.console.split()[0]) == pytest.approx(rate, abs=0.1)
    assert fast.arrays["c"].tobytes() == dumped[2]


@pytest.mark.long
def test_int8_matmul_prints_no_rate_where_no_cycles_are_counted():
    spike = api.run([INT8_MATMUL], hw="tile", sim="spike")
    assert (spike.exit_code, spike.console) == (0, "")


@pytest.mark.parametrize(("m", "k", "n"), [(16, 256, 64), (8, 16, 4), (24, 48, 20)])
@pytest.mark.parametrize(
    ("of_a", "of_b"),
    [(range(-128, 128),) * 2, ([-128], [-128]), ([-128], [127]), ([-128, 127, -1],) * 2],
    ids=["random", "greatest", "least", "ends"],
)
def test_int8_matmul_matches_numpy(m, k, n, of_a, of_b):
    random = np.random.default_rng(0)
    a, b = random.choice(of_a, (m, k)), random.choice(of_b, (k, n))
    load, cflags = {"a": a.astype("i1"), "b": b.astype("i1")}, f"-DM={m} -DK={k} -DN={n}"
    run = api.run([INT8_MATMUL], hw="tile", sim="fast", cflags=cflags, load=load, dump=["c"])
    assert run.exit_code == 0
    assert np.array_equal(run.arrays["c"].reshape(m, n), a @ b)


NEGACYCLIC = SOURCE_ROOT / "examples/negacyclic.c"


def negacyclic(a, b, q):
    low, high = np.append(np.convolve(a.astype(int), b.astype(int)), 0).reshape(2, -1)
    return (low - high) % q


def test_negacyclic_multiplies_factors_of_its_own(tmp_path):
    cycles, dumped = run_example("negacyclic.c", tmp_path, "a", "b", "c")
    a, b, c = (np.frombuffer(data, "<u2") for data in dumped)
    assert np.array_equal(c, negacyclic(a, b, 12289))
    assert len(np.unique(c)) > 400
    assert cycles["product"] < 7000


@pytest.mark.parametrize(
    ("q", "n", "hw"),
    [(12289, 512, "lattice"), (7681, 256, "lattice-wide"), (64513, 64, "lattice")],
)
def test_negacyclic_matches_numpy(q, n, hw):
    a, b = np.random.default_rng(q).integers(q, size=(2, n))
    a[:2] = b[-2:] = q - 1, 0
    flags = {"define": {"Q": q, "N": n}, "load": {"a": a, "b": b}, "dump": ["c"], "check": True}
    run = api.run([NEGACYCLIC], hw=hw, sim="fast", **flags)
    assert run.exit_code == 0
    assert np.array_equal(run.arrays["c"], negacyclic(a, b, q))


@pytest.mark.parametrize(
    ("call", "hw"), [("csram_dma", "vector"), ("_cm_outer", "tile"), ("_cm_addmod", "lattice")]
)
def test_a_program_in_the_manual_prints_what_its_comment_says(tmp_path, call, hw):
    page = (SOURCE_ROOT / "docs/reference/builtin-extensions.md").read_text()
    blocks = re.findall(r"```c\n(.*?)```", page, re.DOTALL)
    (source,) = (block for block in blocks if "int main" in block and call in block)
    (tmp_path / "page.c").write_text(source)
    run = api.run([tmp_path / "page.c"], hw=hw, sim="fast", check=True)
    assert run.console == re.search(r"printf.*// (.*\n)", source)[1]
