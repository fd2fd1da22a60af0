"""Keys, ciphertexts and coins as users give them: raw files, hex files and hex arguments."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from csram.support.errors import InputError
from csram.support.inputs import Limit, read_input
from csram.workloads.kem.scheme import Parameters
from csram.workloads.registry import KEMS


@dataclass(frozen=True)
class Field:
    """A kind of byte string whose length the variant fixes."""

    noun: str
    length: Callable[[Parameters], int]


PUBLIC_KEY = Field("a public key", lambda variant: variant.pk_bytes)
SECRET_KEY = Field("a secret key", lambda variant: variant.sk_bytes)
CIPHERTEXT = Field("a ciphertext", lambda variant: variant.ct_bytes)
KEYGEN_COINS = Field("key generation's coins", lambda variant: variant.keygen_coin_bytes)
ENCAPS_COINS = Field("encapsulation's coins", lambda variant: variant.encaps_coin_bytes)
_FILE_FIELDS = (PUBLIC_KEY, SECRET_KEY, CIPHERTEXT)


def read_field(path: Path, field: Field, variant: Parameters) -> bytes:
    """The bytes in a raw file, or in hex text in either case with any white space."""
    data = read_input(path, Limit.KEY)
    # Thousands of pseudo-random bytes never spell printable text.
    text = data.decode("utf-8-sig", errors="replace")
    if "".join(text.split()).isprintable() and "\N{REPLACEMENT CHARACTER}" not in text:
        return parse_field(text, str(path), field, variant)
    found = (
        f"{path} is not hex in UTF-8 (UTF-16 must be saved again as UTF-8, and DER is not read),"
        f" and holds {len(data)} raw bytes"
    )
    return _with_checked_length(data, found, field, variant)


def parse_field(text: str | bytes, origin: str, field: Field, variant: Parameters) -> bytes:
    """The bytes that hex text spells, or raw ones. `origin` names them in messages."""
    if isinstance(text, bytes):
        return _with_checked_length(text, f"{origin} holds {len(text)} raw bytes", field, variant)
    if "-----BEGIN" in text:
        raise InputError(f"{origin} is in PEM: give the standard's own bytes, raw or in hex")
    if stray := re.search(r"[^0-9a-fA-F\s]", text):
        line = text.count("\n", 0, stray.start()) + 1
        where = f" on line {line}" if "\n" in text else ""
        raise InputError(f"{origin} is not hex: it has {stray.group()!r}{where}")
    digits = "".join(text.split())
    if len(digits) % 2:
        raise InputError(
            f"{origin} has an odd number of hex digits ({len(digits)}); {_expected(field, variant)}"
        )
    data = bytes.fromhex(digits)
    return _with_checked_length(data, f"{origin} holds {len(data)} bytes in hex", field, variant)


def _expected(field: Field, variant: Parameters) -> str:
    return f"{variant.name} needs {field.length(variant)} bytes for {field.noun}"


def _with_checked_length(data: bytes, found: str, field: Field, variant: Parameters) -> bytes:
    if len(data) == field.length(variant):
        return data
    message = f"{found}, but {_expected(field, variant)}"
    if field is SECRET_KEY and len(data) == variant.keygen_coin_bytes:
        raise InputError(f"{message}. If it is the key's seed, pass it in hex as --keygen-coins")
    variants = [each for kem in KEMS for each in kem.scheme.variants]
    for other in (field, *_FILE_FIELDS):
        if names := [each.name for each in variants if other.length(each) == len(data)]:
            raise InputError(f"{message}. That length fits {other.noun} of {', '.join(names)}")
    raise InputError(message)
