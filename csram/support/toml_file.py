"""Reads the TOML files that users write into checked records."""

import re
import tomllib
from io import BytesIO, TextIOWrapper
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from csram.support.errors import InputError
from csram.support.inputs import Limit, one_line, read_input

MOST_LEVELS = 32
_PROSE_KEYS = ("summary", "hint")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?|'''
    r"""'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)


class Table(BaseModel):
    """A TOML table in which an unknown key or a value of the wrong type is an error."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class Document(Table):
    schema_version: Literal[1] = Field(alias="schema")


D = TypeVar("D", bound=Document)


def _place(content: Any, location: tuple[int | str, ...]) -> str:
    """A key's path, in which an entry of a list goes by its name if it has one."""
    parts = []
    for key in location:
        try:
            content = content[key]
        except (KeyError, IndexError, TypeError):
            content = None
        named = isinstance(key, int) and isinstance(content, dict) and "name" in content
        parts.append(str(content["name"] if named else key))
    return ".".join(parts)


def _levels(text: str) -> int:
    """Of brackets, or of a dotted key. tomllib recurses on the one, and crawls on the other."""
    bare = _STRING_OR_COMMENT.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    return max([*depths, *(key.count(".") + 1 for key in re.split(r"[\n,=]", bare))])


def _check_values(value: object, is_prose: bool = False) -> None:
    """tomllib lets through numbers too long to print, and text that is no name or path."""
    if isinstance(value, dict):
        for key, each in value.items():
            _check_values(key)
            _check_values(each, key in _PROSE_KEYS)
    elif isinstance(value, list):
        for each in value:
            _check_values(each)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise InputError("a number has more than 64 bits")
    elif isinstance(value, str) and not is_prose:
        if _CONTROL.search(value):
            raise InputError(f"'{one_line(value)}' has a control character; in a path, write /")
        if max(map(len, value.encode().split(b"/"))) > 255 or len(value.encode()) > 1024:
            raise InputError(f"'{one_line(value, 40)}' is too long for a name or a path")


def read_document(path: Path, kind: type[D]) -> D:
    try:
        text = TextIOWrapper(BytesIO(read_input(path, Limit.TOML)), "utf-8-sig").read()
        if (levels := _levels(text)) > MOST_LEVELS:
            raise InputError(f"{path} nests {levels:,} levels deep; the limit is {MOST_LEVELS}")
        content = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not TOML in UTF-8: {one_line(error)}") from None
    try:
        _check_values(content)
        return kind.model_validate(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        reason = "unknown key" if first["type"] == "extra_forbidden" else first["msg"]
        place = one_line(_place(content, first["loc"]))
        parts = (str(path), place, reason.removeprefix("Value error, "))
        raise InputError(": ".join(filter(None, parts))) from None
