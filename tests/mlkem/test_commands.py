"""ML-KEM through the commands and the Python interface."""

from hashlib import sha256

import pytest
from kyber_py.ml_kem import ML_KEM_512

from csram import api
from csram.workloads.mlkem.firmware import PHASES
from csram.workloads.mlkem.implementations import IMPLEMENTATIONS
from csram.workloads.mlkem.variants import Q
from csram.workloads.mlkem.workload import MlKem
from tests.command import csram, read_csv, refusal
from tests.kem.support import flip
from tests.mlkem.support import (
    ACVP,
    SMALLEST,
    each_variant,
    make_target,
    record_cases,
    record_keys,
    with_coefficient,
    with_stand_ins,
)

SMALL = ("--variant", "ml-kem-512", "--sim", "fast")
KEM = ("kem", *SMALL, "--impl", "opt")
EK, DK = record_keys(SMALLEST)
BAD_EK = with_coefficient(SMALLEST, EK, 300, Q)


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    """Each test works in an empty folder. This writes a file there."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


def test_by_default_nmc_full_runs_record_0_on_lattice(tmp_path):
    run = csram("kem", *SMALL, "--out", "keys", "--json").json
    what = [run[field] for field in ("workload", "variant", "impl", "hw")]
    assert what == ["ML-KEM", "ML-KEM-512", "nmc-full", "lattice"]
    assert [tuple(each["phases"]) for each in run["ops"].values()] == [PHASES] * 3
    expected = {f"{n}.bin": data for c in record_cases(SMALLEST) for n, data in c.expected.items()}
    assert {path.name: path.read_bytes() for path in (tmp_path / "keys").iterdir()} == expected


@each_variant
def test_nist_s_coins_and_hex_files_give_nist_s_answers(variant, file):
    def kem(**given):
        return api.kem(variant=variant.name, sim="fast", **given).outputs

    keygen, encaps, decaps = ACVP[variant.name].values()
    keys = kem(op="keygen", keygen_coins=keygen["d"] + keygen["z"])["keygen"]
    assert sha256(keys["sk"]).hexdigest() == keygen["dk_sha256"]
    sent = kem(pk=file("ek.hex", encaps["ek"].upper()), encaps_coins=encaps["m"])["encaps"]
    assert (sha256(sent["ct"]).hexdigest(), sent["ss"].hex()) == (encaps["c_sha256"], encaps["k"])
    for case in (decaps["accepted"], decaps["rejected"]):
        received = kem(sk=file("dk.hex", decaps["dk"]), ct=file("c.hex", case["c"]))
        assert received == {"decaps": {"ss": bytes.fromhex(case["k"])}}


def test_raw_files_go_to_and_from_another_implementation(file, tmp_path):
    ek, dk = ML_KEM_512.key_derive(bytes(range(64)))
    shown = csram(*KEM, "--pk", file("ek", ek), "--kat", 7, "--out", ".").out
    key = ML_KEM_512.decaps(dk, (tmp_path / "ct.bin").read_bytes())
    assert f"ss of encaps: {key.hex().upper()}" in shown
    key, c = ML_KEM_512.encaps(ek)
    shown = csram(*KEM, "--sk", file("dk", dk), "--ct", file("c", c)).out
    assert f"ss of decaps: {key.hex().upper()}" in shown


def test_files_of_another_key_in_the_folder_are_named():
    csram(*KEM, "--out", "keys")
    assert "Warning" not in csram(*KEM, "--out", "keys", "--op", "keygen").err
    warnings = csram(*KEM, "--out", "keys", "--op", "keygen", "--kat", 1).err
    assert "ct.bin is left from an earlier run" in warnings


@pytest.mark.parametrize(
    ("flag", "key", "words"),
    [
        ("--pk", BAD_EK, "encaps refused its key: the public key fails the modulus check"),
        ("--pk", BAD_EK, "its coefficient 300 is 3329"),
        (
            "--sk",
            flip(DK, len(DK) - 33, 0),
            "decaps refused its key: the secret key fails the hash",
        ),
    ],
    ids=["modulus", "place", "hash"],
)
def test_a_key_that_fails_a_check_is_bad_input(flag, key, words, file, tmp_path):
    said = refusal(*KEM, flag, file("key", key), "--out", "keys")
    assert words in " ".join(said.split())
    assert list((tmp_path / "keys").iterdir()) == []


def test_a_refused_call_still_leaves_its_trace(file, tmp_path):
    refusal(*KEM, "--hw=full", "--pk", file("ek", BAD_EK), "--trace", "trace")
    assert "crypto_kem_enc" in (tmp_path / "trace").read_text()


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (bytes(range(128, 192)), "pass it in hex as --keygen-coins"),
        (b"-----BEGIN PRIVATE KEY-----\nMFQC\n", "is in PEM"),
        (b"\x30\x82" + b"\xff" * 1700, "DER is not read"),
    ],
    ids=["seed", "PEM", "DER"],
)
def test_a_key_in_another_common_form_is_named(key, words, file):
    assert words in " ".join(refusal(*KEM, "--sk", file("key", key)).split())


def test_leakage_says_that_it_is_for_frodokem():
    assert "for FrodoKEM alone" in refusal("leakage", "--variant", "ML-KEM-768")


def test_it_is_the_firmware_that_refuses(file, monkeypatch):
    lax = with_stand_ins(make_target(SMALLEST, "opt"), mlkem_row_is_reduced="always_reduced")
    monkeypatch.setattr(MlKem, "implementations", [lax.implementation])
    assert "returned 0, not 2" in csram(*KEM, "--pk", file("ek", BAD_EK), status=1).err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--variant", "ML-KEM-640"], "expected one of ML-KEM-512, ML-KEM-768, ML-KEM-1024"),
        (["--variant", "Kyber768"], "expected one of ML-KEM-512"),
        (["--variant", "matmul-8x8x8"], "or ML-KEM-(512|768|1024)"),
        (["--masked"], "ML-KEM has no --masked"),
        (["--resident-key"], "ML-KEM has no --resident-key"),
        (["--gen-a", "trivium"], "ML-KEM has no --gen-a"),
        (["--impl", "nmc-opt"], "unknown implementation 'nmc-opt' of ML-KEM"),
        (["--impl", "products.c"], "unknown implementation 'products.c' of ML-KEM"),
        (["--impl", "nmc-full", "--hw", "full"], "modmul"),
        (["--keygen-coins", "00" * 32], "ML-KEM-512 needs 64 bytes"),
        (["--encaps-coins", "00" * 33], "ML-KEM-512 needs 32 bytes"),
        (["--pk", "1184"], "That length fits a public key of ML-KEM-768"),
        (["--sk", "9616"], "That length fits a public key of FrodoKEM-640-SHAKE"),
        (["--profile"], "look at one operation: choose it with --op"),
        (["--op", "keygen", "--profile", "--energy"], "--energy"),
        (["--op", "keygen", "--waves", "waves.fst"], "needs --sim verilator"),
        (["--op", "keygen", "--trace", "trace", "--sim", "spike"], "trace follows the cycles"),
        (
            ["--op=keygen", "--hw=full", "--profile", "--region=x"],
            "no region 'x'; its regions: kem",
        ),
        (["--op", "keygen", "--out", ".", "--trace", "pk.bin"], "pk.bin"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_bad_input_is_refused_with_its_reason(flags, words, file):
    for length in (1184, 9616):
        file(str(length), b"\xff" * length)
    assert words in " ".join(refusal(*KEM, *flags).split())


def test_an_operation_can_be_profiled_and_traced(tmp_path):
    keygen = (*KEM, "--hw=full", "--op", "keygen")
    plain = csram(*keygen, "--json").json
    run = csram(*keygen, "--flamegraph", "stacks", "--region", "kem", "--json").json
    profile = run.pop("profile")
    assert run == plain
    assert sum(each["cycles"] for each in profile["functions"].values()) == pytest.approx(
        plain["ops"]["keygen"]["cycles"], abs=4
    )
    assert "main;crypto_kem_keypair;" in (tmp_path / "stacks").read_text()
    assert "with callees" in csram(*keygen, "--profile", "--trace", "trace", "--cycles", ":99").out
    assert "_start" in (tmp_path / "trace").read_text()


@pytest.mark.long
def test_compare_runs_every_implementation_and_fits_a_terminal():
    shown = csram("compare", "--variant", "ML-KEM-1024", "--sim", "fast").out
    assert all(f" {each.name} " in shown for each in IMPLEMENTATIONS)
    assert all(words in shown for words in ("vs opt ", "-hash", *PHASES))
    assert max(map(len, shown.splitlines())) <= 80


def test_a_sweep_s_report_has_gains_and_published_rivals(tmp_path):
    points = ("--impl", "opt", "--impl", "nmc-full", "--op", "encaps")
    csram("sweep", "--variant", "ML-KEM-1024", "--sim", "fast", *points, "--out", "sweep")
    opt, nmc_full = read_csv(tmp_path / "sweep" / "sweep.csv")
    assert sum(int(opt[f"{phase}_cycles"]) for phase in PHASES) == int(opt["cycles"])
    csram("report", "sweep", "--out", "report.html")
    page = (tmp_path / "report.html").read_text()
    gain = f"{int(opt['cycles']) / int(nmc_full['cycles']):,.2f}x"
    command = "kem --variant ML-KEM-1024 --impl nmc-full --op encaps"
    for words in (gain, "Published cycles", "Adams Bridge", "7,930", command):
        assert words in page
    assert "Frodo" not in page
