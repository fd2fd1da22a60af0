"""Moves numpy arrays into and out of a program's variables.

numpy is slow to import, so a run with no arrays does without it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from csram.build.declarations import declaration_of
from csram.build.program import Program
from csram.support.errors import InputError
from csram.support.inputs import one_line
from csram.support.writing import write_file

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from csram.build.loading import Load

    Array = NDArray[Any]
else:
    Array = ArrayLike = Any

__all__ = ["Array", "ArrayLike", "Input", "as_declared", "perhaps_folded", "save"]


@dataclass(frozen=True, eq=False)
class Input:
    """An array of numbers, and how messages and records name it."""

    array: Array = field(repr=False)
    origin: str

    def __post_init__(self) -> None:
        if self.array.dtype.kind not in "biuf":
            held = one_line(self.array.dtype)
            raise InputError(f"{self.origin} holds {held}, not integers or floats")

    @classmethod
    def of(cls, values: ArrayLike, origin: str) -> Self:
        import numpy as np

        try:
            array = np.array(values)
        except ValueError as error:
            raise InputError(f"a value to load is not an array: {error}") from None
        return cls(array, origin)

    @classmethod
    def read(cls, path: Path) -> Self:
        from csram.support.npy_file import read_array

        return cls(read_array(path), str(path))

    def load_for(self, program: Program, name: str) -> "Load":
        from csram.build.loading import load_for

        return load_for(self.array, self.origin, program, name)


def perhaps_folded(program: Program, names: Iterable[str]) -> tuple[str, ...]:
    """Those variables whose values a more careful build would keep out of the code."""

    def is_safe(name: str) -> bool:
        if program.kinds.get(name, "local") == "local":
            return False
        declaration = declaration_of(program, program.variable(name))
        return not (declaration and declaration.is_const)

    return tuple(name for name in names if not is_safe(name))


def as_declared(program: Program, name: str, data: bytes) -> Array:
    """A number, or an array of numbers, is as declared. Anything else is a row of bytes."""
    import numpy as np

    found = declaration_of(program, program.symbol(name))
    if not found or not found.type.is_numbers:
        return np.frombuffer(bytearray(data), np.uint8)
    (element,) = found.type.elements
    return np.frombuffer(bytearray(data), element).reshape(found.type.shape)


def save(array: Array, path: Path) -> None:
    import numpy as np

    content = BytesIO()  # numpy cannot write to a pipe
    np.save(content, array)
    write_file(path, content.getvalue())
