"""Reads the TOML files that users write into checked records."""

import tomllib
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from csram.support.errors import InputError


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


def read_document(path: Path, kind: type[D]) -> D:
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}") from None
    try:
        return kind.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        reason = "unknown key" if first["type"] == "extra_forbidden" else first["msg"]
        parts = (str(path), _place(content, first["loc"]), reason.removeprefix("Value error, "))
        raise InputError(": ".join(filter(None, parts))) from None
