"""--masked, --resident-key and `csram leakage`, as a user runs them."""

import json

import pytest
from click.testing import CliRunner

from csram.cli.main import cli
from tests.ext.support import csram
from tests.frodo.support import SMALL_SHAKE, record_cases


@pytest.fixture
def at_small_n(monkeypatch):
    """Runs a command with its variant cut down, and returns what it prints."""
    monkeypatch.setattr("csram.cli.kem_common.find_variant", lambda _name: SMALL_SHAKE)

    def run(*arguments):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


def test_a_resident_key_gives_the_same_bytes_and_no_secret_key(at_small_n, tmp_path):
    printed = at_small_n("kem", "--impl", "nmc-full", "--resident-key", "--out", tmp_path)
    keygen, encaps, _ = record_cases(SMALL_SHAKE)
    files = {path.stem: path.read_bytes() for path in tmp_path.iterdir()}
    assert files == {"pk": keygen.expected["pk"], **encaps.expected}
    assert "S stays in the C-SRAM" in printed


def test_compare_masked_runs_the_implementations_that_have_it(at_small_n):
    runs = json.loads(at_small_n("compare", "--masked", "--op", "decaps", "--json"))["runs"]
    chosen = [(run["impl"], run["protection"]) for run in runs]
    assert chosen == [("opt", "masked"), ("nmc-full", "masked")]


def test_leakage_reports_the_product_unmasked_and_masked():
    runs = json.loads(csram("leakage", "--traces", 200, "--json").stdout)["runs"]
    verdicts = [(run["masked"], run["traces"], run["steps"]["product"]["leaks"]) for run in runs]
    assert verdicts == [(False, 200, True), (True, 200, False)]
    assert "Only the product is masked" in csram("leakage", "--traces", 200).stdout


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
    assert cause in csram(*command.split(), status=2).stderr
