"""The names that a program gives as bytes, such as those of its regions and its functions."""

import os
import re

_ESCAPE = re.compile(rb"\\x([0-9a-f]{2})")


def name_text(name: bytes) -> str:
    """A byte that is not UTF-8 is spelt like \\xe9. Two names never get one text."""
    return _ESCAPE.sub(rb"\\x5cx\1", name).decode(errors="backslashreplace")


def name_bytes(text: str) -> bytes:
    """Of a name as it is shown, or as a terminal in the program's own encoding gives it."""
    return _ESCAPE.sub(lambda escape: bytes([int(escape[1], 16)]), os.fsencode(text))
