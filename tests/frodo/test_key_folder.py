"""`csram kem --out` loses no input, and tells of older files that do not go with its own."""

import re
import shutil

import pytest

from tests.command import csram, refusal

KEM = ("kem", "--impl=nmc-full", "--sim=fast")


@pytest.fixture(scope="module")
def first_keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    assert "Warning" not in csram(*KEM, "--out", folder).err
    return folder


@pytest.fixture
def keys(first_keys, tmp_path):
    return shutil.copytree(first_keys, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("flags", "stale"),
    [
        ("--op keygen --kat 1", {"ct": "another key", "ss": "another key"}),
        ("--op keygen", {}),
        ("--op keygen --resident-key --kat 1", dict.fromkeys(["sk", "ct", "ss"], "another key")),
        ("--op keygen --variant frodokem-976-shake", {"ct": "another key", "ss": "another key"}),
        ("--op encaps --kat 1", {"pk": "another key", "sk": "another key"}),
        ("--pk pk.bin --kat 1", {}),
        ("--sk sk.bin --ct ct.bin", {}),
        ("--op decaps --sk sk.bin --kat 1", {"ct": "ciphertext of ss.bin"}),
    ],
)
def test_each_older_file_that_does_not_fit_is_named(keys, monkeypatch, flags, stale):
    monkeypatch.chdir(keys)
    warnings = dict(
        re.findall(r"Warning: (\w+)\.bin (.*)", csram(*KEM, *flags.split(), "--out=.").err)
    )
    assert warnings.keys() == stale.keys()
    assert all(problem in warnings[name] for name, problem in stale.items())


def test_a_key_is_not_replaced_by_a_ciphertext(keys):
    key = (keys / "pk.bin").replace(keys / "ct.bin")
    content = key.read_bytes()
    assert "the run also uses it" in refusal(*KEM, "--pk", key, "--out", keys)
    assert key.read_bytes() == content


def test_a_file_that_cannot_be_written_is_refused_before_the_run(tmp_path):
    (tmp_path / "ss.bin").mkdir()
    assert refusal(*KEM, "--out", tmp_path).strip().splitlines() == [
        f"csram: cannot write {tmp_path / 'ss.bin'}: it is a folder"
    ]
