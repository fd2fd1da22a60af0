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


def _check_values(value: object) -> None:
    """tomllib lets through what no path can hold, and numbers too long to print."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_values(each)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("a number has more than 64 bits")
    elif isinstance(value, str) and "\0" in value:
        raise ValueError(f"{value!r} holds a null character")


def read_document(path: Path, kind: type[D]) -> D:
    try:
        text = TextIOWrapper(BytesIO(read_input(path, Limit.TOML)), "utf-8-sig").read()
        if (levels := _levels(text)) > MOST_LEVELS:
            raise InputError(f"{path} nests {levels:,} levels deep; the limit is {MOST_LEVELS}")
        content = tomllib.loads(text)
        _check_values(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not TOML in UTF-8: {one_line(error)}") from None
    try:
        return kind.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        reason = "unknown key" if first["type"] == "extra_forbidden" else first["msg"]
        place = one_line(_place(content, first["loc"]))
        parts = (str(path), place, reason.removeprefix("Value error, "))
        raise InputError(": ".join(filter(None, parts))) from None
