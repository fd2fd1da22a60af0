"""The base of every result's schema, which both writes its JSON and checks it on reading."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Count = Annotated[int, Field(ge=0, lt=1 << 63)]
PositiveCount = Annotated[Count, Field(gt=0)]
Amount = Annotated[float, Field(ge=0)]


class Record(BaseModel):
    """A field may be given as any object with the same attributes. Unknown fields are passed over.

    A field has a default if some released version or command leaves it out.
    """

    model_config = ConfigDict(
        allow_inf_nan=False,
        arbitrary_types_allowed=True,
        defer_build=True,
        from_attributes=True,
        frozen=True,
        serialize_by_alias=True,
    )

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class Document(Record):
    """What one command prints with --json."""

    schema_version: Literal[1] = Field(default=1, alias="schema")


def absent() -> Any:
    """A field that the JSON leaves out while it is None."""
    return Field(default=None, exclude_if=lambda value: value is None)


def unsaved(default: Callable[[], Any]) -> Any:
    """A field for Python's callers, which is no part of the JSON."""
    return Field(default_factory=default, exclude=True, repr=False)
