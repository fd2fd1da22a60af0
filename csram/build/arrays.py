"""Moves numpy arrays into and out of a program's variables.

numpy is slow to import, so a run with no arrays does without it.
"""

from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from csram.build.debug_info import layout
from csram.build.program import Program
from csram.support.errors import InputError
from csram.support.writing import write_file

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Array = NDArray[Any]
else:
    Array = ArrayLike = Any

__all__ = ["Array", "ArrayLike", "Input", "as_declared", "save"]


@dataclass(frozen=True, eq=False)
class Input:
    """An array of numbers, and how messages and records name it."""

    array: Array = field(repr=False)
    origin: str

    def __post_init__(self) -> None:
        if self.array.dtype.kind not in "biuf":
            raise InputError(f"{self.origin} holds {self.array.dtype}, not integers or floats")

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
        import numpy as np

        try:
            with path.open("rb") as file:
                return cls(np.lib.format.read_array(file, allow_pickle=False), str(path))
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        except ValueError as error:
            raise InputError(f"{path} is not a .npy file of numbers: {error}") from None

    def bytes_for(self, program: Program, name: str) -> bytes:
        """Little-endian and in row-major order. Values are never converted."""
        import numpy as np

        array, symbol = self.array, program.symbol(name)
        declared = np.dtype(layout(program, symbol)[0])
        floats_differ = (array.dtype.kind == "f") != (declared.kind == "f")
        sizes_differ = array.itemsize != declared.itemsize and array.nbytes != symbol.size
        misread = declared.itemsize > 1 and (floats_differ or sizes_differ)
        if symbol.size and (misread or array.nbytes > symbol.size):
            raise InputError(
                f"{self.origin} holds {array.size} of {array.dtype.name}, and {name} holds"
                f" {symbol.size // declared.itemsize} of {declared.name}"
            )
        return array.astype(array.dtype.newbyteorder("<")).tobytes()


def as_declared(program: Program, name: str, data: bytes) -> Array:
    import numpy as np

    dtype, shape = layout(program, program.symbol(name))
    return np.frombuffer(bytearray(data), dtype).reshape(shape)


def save(array: Array, path: Path) -> None:
    import numpy as np

    content = BytesIO()  # numpy cannot write to a pipe
    np.save(content, array)
    write_file(path, content.getvalue())
