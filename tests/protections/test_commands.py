"""--masked, --resident-key and `csram leakage`, as a user runs them."""

import pytest

from tests.command import csram, refusal
from tests.frodo.support import SMALL_SHAKE, record_cases


@pytest.fixture
def small_n(monkeypatch):
    monkeypatch.setattr("csram.workloads.frodo.variants.find_variant", lambda _name: SMALL_SHAKE)


def test_a_resident_key_gives_the_same_bytes_and_no_secret_key(small_n, tmp_path):
    printed = csram("kem", "--impl", "nmc-full", "--resident-key", "--out", tmp_path).out
    keygen, encaps, _ = record_cases(SMALL_SHAKE)
    files = {path.stem: path.read_bytes() for path in tmp_path.iterdir()}
    assert files == {"pk": keygen.expected["pk"], **encaps.expected}
    assert "S stays in the C-SRAM" in printed


def test_compare_masked_runs_the_implementations_that_have_it(small_n):
    runs = csram("compare", "--masked", "--op", "decaps", "--sim=fast", "--json").json["runs"]
    chosen = [(run["impl"], run["protection"]) for run in runs]
    assert chosen == [("opt", "masked"), ("nmc-full", "masked")]


def test_leakage_reports_the_product_unmasked_and_masked():
    runs = csram("leakage", "--traces", 200, "--json").json["runs"]
    verdicts = [(run["masked"], run["traces"], run["steps"]["product"]["leaks"]) for run in runs]
    assert verdicts == [(False, 200, True), (True, 200, False)]
    assert "Only the product is masked" in csram("leakage", "--traces", 200).out


@pytest.mark.quick
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("kem --masked", "nmc-opt has no --masked form: use --impl opt or --impl nmc-full"),
        ("compare --masked --impl opt --impl ref", "ref has no --masked form"),
        ("kem --resident-key --impl opt", "opt has no --resident-key form"),
        ("kem --impl nmc-full --masked --resident-key", "a resident key is not masked"),
        ("kem --impl nmc-full --resident-key --sk sk.bin", "leave out --sk"),
        ("kem --impl nmc-full --resident-key --banks 64", "banks of at least 8,192 bytes"),
        ("leakage --impl ref", "'ref' is not one of"),
        ("leakage --n 40", "--n must be a multiple of 16"),
        ("leakage --traces 250", "--traces must be a multiple of 100"),
        ("leakage --hw plain", "nmc-full needs the extension"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(command, cause):
    assert cause in refusal(*command.split())
