"""Keys and ciphertexts as users save them, and which operations they lead to."""

import textwrap

import pytest

from csram.support.errors import InputError
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from csram.workloads.kem.cases import Operation, make_cases
from csram.workloads.kem.kat import record_coins
from csram.workloads.kem.keyfiles import CIPHERTEXT, PUBLIC_KEY, read_field

pytestmark = pytest.mark.quick

COINS = record_coins(DEFAULT_VARIANT)
OTHER = make_cases(FRODO, DEFAULT_VARIANT, record_coins(DEFAULT_VARIANT, 1))
PK, SK, CT = OTHER[0].expected["pk"], OTHER[0].expected["sk"], OTHER[1].expected["ct"]


def read(tmp_path, content, field=PUBLIC_KEY):
    path = tmp_path / "key file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_field(path, field, DEFAULT_VARIANT)


SAVED_AS = {
    "raw": PK,
    "lower case": PK.hex(),
    "upper case and a final newline": PK.hex().upper() + "\n",
    "CRLF and blank lines": "\r\n" + "\r\n".join(textwrap.wrap(PK.hex(), 64)) + "\r\n\r\n",
    "CR alone": "\r".join(textwrap.wrap(PK.hex(), 60)),
    "lines that split a byte": "\n".join(textwrap.wrap(PK.hex(), 75)),
    "spaces between bytes": PK.hex(" "),
    "a byte-order mark": PK.hex().encode("utf-8-sig"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_key_reads_the_same_however_it_was_saved(tmp_path, form):
    assert read(tmp_path, SAVED_AS[form]) == PK


@pytest.mark.parametrize("byte", [b"\x00", b"\xff"])
def test_a_raw_file_of_one_repeated_byte_is_not_taken_for_text(tmp_path, byte):
    assert read(tmp_path, byte * len(CT), CIPHERTEXT) == byte * len(CT)


@pytest.mark.parametrize(
    ("content", "field", "message"),
    [
        (CT[:9720], CIPHERTEXT, "9720 raw bytes.* needs 9752 .*fits .* of eFrodoKEM-640-SHAKE"),
        (bytes(15632).hex(), PUBLIC_KEY, "15632 bytes in hex.* needs 9616 .*FrodoKEM-976-AES"),
        (SK, PUBLIC_KEY, "needs 9616 .*fits a secret key of FrodoKEM-640-SHAKE"),
        (PK[:-1], PUBLIC_KEY, "9615 raw bytes.* needs 9616 bytes for a public key$"),
        (PK.hex()[: len(PK)], PUBLIC_KEY, "4808 bytes in hex.* needs 9616"),
        (b"", PUBLIC_KEY, "holds 0 bytes.* needs 9616"),
        (PK.hex()[:-1], PUBLIC_KEY, r"odd number of hex digits \(19231\)"),
        ("00\n0g\n", PUBLIC_KEY, "not hex: it has 'g' on line 2"),
        (
            bytes(2 << 20),
            PUBLIC_KEY,
            "2,097,152 bytes; the limit for a key or a ciphertext is 1 MiB",
        ),
        (PK.hex().encode("utf-16"), PUBLIC_KEY, "UTF-16 must be saved again as UTF-8"),
        (PK.hex().encode("utf-16-be"), PUBLIC_KEY, "UTF-16 must be saved again as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 80 else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, field, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, field)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(InputError, match="cannot read"):
            read_field(path, PUBLIC_KEY, DEFAULT_VARIANT)


@pytest.mark.parametrize(
    ("given", "operations"),
    [
        ({}, ["keygen", "encaps", "decaps"]),
        ({"pk": PK}, ["encaps"]),
        ({"sk": SK}, ["encaps", "decaps"]),
        ({"ct": CT}, ["decaps"]),
        ({"pk": PK, "sk": SK, "ct": CT}, ["decaps"]),
    ],
)
def test_given_inputs_choose_the_operations_that_read_them(given, operations):
    assert [
        case.operation for case in make_cases(FRODO, DEFAULT_VARIANT, COINS, **given)
    ] == operations


def test_a_secret_key_alone_supplies_its_public_key():
    encaps, decaps = make_cases(FRODO, DEFAULT_VARIANT, COINS, sk=SK)
    assert encaps.inputs["pk"] == PK
    assert decaps.expected["ss"] == encaps.expected["ss"]


@pytest.mark.parametrize(
    ("operation", "given", "message"),
    [
        (Operation.KEYGEN, {"pk": PK}, "keygen makes its own keys"),
        (Operation.ENCAPS, {"ct": CT}, "only decaps reads --ct"),
        (Operation.DECAPS, {"pk": PK, "ct": CT}, "pass --sk"),
        (Operation.DECAPS, {"pk": bytes(len(PK)), "sk": SK}, "not the public key inside --sk"),
    ],
)
def test_an_input_that_would_be_ignored_is_refused(operation, given, message):
    with pytest.raises(InputError, match=message):
        make_cases(FRODO, DEFAULT_VARIANT, COINS, [operation], **given)
