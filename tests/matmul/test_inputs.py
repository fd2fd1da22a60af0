"""What `csram matmul` reads, writes and refuses."""

import shlex
from dataclasses import replace

import numpy as np
import pytest

from csram.config import load_config
from csram.workloads.matmul.kernels import KERNELS, RAM_SIZES, capacity, with_ram_for
from csram.workloads.matmul.problem import MOST_ENTRIES, read_problem
from tests.command import csram, refusal

A = np.array([[1, -2, 3], [-128, 127, 0]])
S = np.array([[5, -1], [7, 2], [-9, 4]])


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"a": A, "s": S, "float": A / 2, "vector": A[0], "empty": A[:0]}
    for name, matrix in files.items():
        np.save(name, matrix)
    np.save("objects", A.astype(object))
    np.savez("archive", A)
    (tmp_path / "nothing.npy").touch()
    (tmp_path / "cut.npy").write_bytes((tmp_path / "a.npy").read_bytes()[:-1])


def matmul(arguments, run=csram):
    return run("matmul", "--sim=fast", *shlex.split(arguments))


@pytest.mark.quick
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["i1", "<i2", ">i2", "<u2", ">u4", "<i4", ">i8", "<u8"])
def test_every_integer_type_and_order_gives_the_entries_mod_2_to_the_16(tmp_path, dtype, order):
    np.save("a", A.astype(dtype, order=order))
    problem = read_problem(tmp_path / "a.npy", tmp_path / "s.npy", None)
    assert problem.solution().tolist() == (A @ S % 2**16).tolist()


def test_files_in_give_b_out_under_the_name_asked_for():
    e = np.array([[2**40 + 1, -1], [0, 65536]])
    np.save("e", np.asfortranarray(e))
    result = matmul("--a a.npy --s s.npy --e e.npy --impl OPT --out b.out --json")
    assert np.load("b.out").tolist() == ((A @ S + e) % 2**16).tolist()
    report = result.json
    assert (report["shape"], report["impl"], report["hw"]) == ([2, 3, 2], "opt", "plain")
    assert report["cycles"] >= report["instructions"] > 12


def test_the_seed_chooses_the_matrices():
    for name, flag in {"default": "", "zero": "--seed 0", "one": "--seed 1"}.items():
        assert "matches numpy" in matmul(f"--shape 2x3x4 --impl ref --out {name} {flag}").out
    assert np.load("default").tolist() == np.load("zero").tolist() != np.load("one").tolist()


@pytest.mark.quick
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "give --shape"),
        ("--a a.npy", "both --a and --s"),
        ("--shape 1,1,1 --e a.npy", "leave out"),
        ("--a a.npy --s s.npy --seed 1", "--seed needs --shape"),
        ("--shape 4,4", "three whole numbers"),
        ("--shape 4,4,1.5", "three whole numbers"),
        ("--shape 4,0,4", "at least 1"),
        ("--shape 4,-1,4", "at least 1"),
        ("--shape 1000000,1000000,1000000", "the limit is 24,000,000"),
        ("--a a.npy --s a.npy", "S needs 3 rows"),
        ("--a a.npy --s s.npy --e a.npy", "E is 2 x 3, but AS is 2 x 2"),
        ("--a float.npy --s s.npy", "float64, not integers"),
        ("--a vector.npy --s s.npy", "two dimensions"),
        ("--a empty.npy --s s.npy", "at least 1"),
        ("--a missing.npy --s s.npy", "cannot read missing.npy"),
        *(
            (f"--a {name} --s s.npy", f"{name} is not a .npy file")
            for name in ("objects.npy", "archive.npz", "nothing.npy", "cut.npy")
        ),
        ("--shape 1,1,1 --impl simd --hw plain", "needs the extension corev"),
        ("--shape 1,1,1 --hw mac16", "it runs on --hw full"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    assert cause in matmul(arguments, refusal)


def test_a_missing_output_folder_is_refused_before_the_run():
    message = matmul("--shape 1024,952,384 --impl ref --out missing/b.npy", refusal)
    assert "there is no folder missing" in message


def test_ram_grows_only_when_the_matrices_need_it():
    config = load_config("plain")
    assert with_ram_for(capacity(config), config) == config
    assert with_ram_for(capacity(config) + 1, config).ram_bytes == RAM_SIZES[1]
    assert with_ram_for(1, replace(config, ram_bytes=1 << 16)).ram_bytes == RAM_SIZES[0]


def test_the_largest_product_links_with_its_padding():
    config = with_ram_for(MOST_ENTRIES + 3, load_config("plain"))
    assert KERNELS["opt"].build(config).symbol("lwe_entries").size > 2 * MOST_ENTRIES
