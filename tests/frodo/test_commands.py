"""`csram kem` and `csram compare`, as a user runs them."""

import hashlib

import pytest

from csram.workloads.frodo.firmware import PHASES
from csram.workloads.frodo.variants import DEFAULT_VARIANT, find_variant
from csram.workloads.kem.kat import record_coins
from tests.command import csram, refusal
from tests.frodo.known_answers import FIRST_RECORD, digest, record_text
from tests.frodo.support import record_cases
from tests.kem.support import flip

QUICK_VARIANT = find_variant("FrodoKEM-640-AES")
QUICK = ("--variant", "frodokem-640-aes", "--sim", "fast")


def files_in(folder):
    return {path.stem: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.quick
def test_kem_by_default_counts_record_0_of_640_shake(tmp_path):
    document = csram("kem", "--op", "keygen", "--sim", "fast", "--out", tmp_path, "--json").json
    assert files_in(tmp_path) == record_cases(DEFAULT_VARIANT)[0].expected
    settings = [document[key] for key in ("schema", "variant", "impl", "hw", "sim")]
    assert settings == [1, "FrodoKEM-640-SHAKE", "nmc-opt", "mac16", "fast"]
    keygen = document["ops"]["keygen"]
    assert tuple(keygen["phases"]) == PHASES
    assert sum(phase["cycles"] for phase in keygen["phases"].values()) == keygen["cycles"]
    assert 640 * 640 < keygen["csram_instructions"] < keygen["phases"]["matmul"]["cycles"] <= 10**6
    assert min(keygen["stack_bytes"], document["code_bytes"], document["csram_bytes"]) > 1000
    assert document["config"]["line_bits"] == 128
    assert "-O2" in document["tools"]["source_flags"]["kem.c"]


def test_kem_writes_the_known_answer_into_a_new_folder(tmp_path):
    out = tmp_path / "my keys" / "[new]"
    result = csram("kem", *QUICK, "--sim=spike", "--out", out)
    files = files_in(out)
    assert digest(record_text(0, **files)) == FIRST_RECORD[QUICK_VARIANT.name]
    assert f"ss of decaps: {files['ss'].hex().upper()}" in result.out
    assert "Cycles" not in result.out


def test_coins_in_hex_do_what_the_record_with_those_coins_does(tmp_path):
    coins = record_coins(QUICK_VARIANT, 7)
    csram("kem", *QUICK, "--kat", 7, "--out", tmp_path / "record")
    flags = ("--keygen-coins", coins.keygen.hex(), "--encaps-coins", coins.encaps.hex().upper())
    csram("kem", *QUICK, *flags, "--out", tmp_path / "coins")
    assert files_in(tmp_path / "coins") == files_in(tmp_path / "record")
    assert files_in(tmp_path / "coins")["sk"][:16] == coins.keygen[:16]


def test_a_tampered_ciphertext_in_a_file_succeeds_with_the_rejection_secret(tmp_path):
    inputs = record_cases(QUICK_VARIANT)[2].inputs
    sk, ct = inputs["sk"], flip(inputs["ct"], 5000, 3)
    (tmp_path / "sk").write_text(sk.hex() + "\n")
    (tmp_path / "ct").write_bytes(ct)
    csram("kem", *QUICK, "--sk", tmp_path / "sk", "--ct", tmp_path / "ct", "--out", tmp_path / "o")
    assert files_in(tmp_path / "o") == {"ss": hashlib.shake_128(ct + sk[:16]).digest(16)}


def test_compare_gives_each_run_once_and_announces_it():
    impls = ("--impl", "OPT", "--impl", "nmc-opt", "--impl", "opt")
    result = csram("compare", *QUICK, *impls, "--op", "encaps", "--json")
    runs = result.json["runs"]
    assert [(run["impl"], run["hw"], *run["ops"]) for run in runs] == [
        ("opt", "plain", "encaps"),
        ("nmc-opt", "mac16", "encaps"),
    ]
    for run in runs:
        encaps = run["ops"]["encaps"]
        assert f"{run['impl']} encaps: {encaps['cycles']:,} cycles" in result.err


def test_compare_on_given_hardware_runs_what_that_can_run():
    result = csram("compare", *QUICK, "--hw", "plain", "--op", "keygen", "--json")
    assert [run["impl"] for run in result.json["runs"]] == ["ref", "opt"]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("kem --variant FrodoKEM-512-AES", "unknown variant 'FrodoKEM-512-AES'"),
        ("kem --impl fast", "unknown implementation 'fast'"),
        ("kem --impl nmc --hw base", "needs the extension mac16"),
        ("compare --impl nmc-opt --hw plain", "needs the extension mac16"),
        ("kem --kat 100", "--kat"),
        ("kem --kat 1 --encaps-coins 00", "--kat chooses the coins"),
        ("kem --keygen-coins 0011", "needs 64 bytes"),
        ("kem --encaps-coins xyz", "--encaps-coins is not hex"),
        ("kem --pk no-such-file", "cannot read no-such-file"),
        ("kem --out /dev/null/keys", "cannot write to the folder"),
        ("compare --line-bits 96", "power of two"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, cause):
    assert cause in refusal(*arguments.split())
