"""Moves numpy arrays between .npy files and a program's variables."""

from pathlib import Path

import numpy as np

from csram.debug_info import layout
from csram.errors import InputError
from csram.program import Program


def load_bytes(program: Program, name: str, path: Path) -> bytes:
    """The array's bytes, little-endian and in row-major order. Values are never converted."""
    try:
        with path.open("rb") as file:
            array = np.lib.format.read_array(file, allow_pickle=False)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path} is not a .npy file of numbers: {error}") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{path} holds {array.dtype}, not integers or floats")

    symbol = program.symbol(name)
    declared, _ = layout(program, symbol)
    floats_differ = (array.dtype.kind == "f") != (declared.kind == "f")
    sizes_differ = array.itemsize != declared.itemsize and array.nbytes != symbol.size
    misread = declared.itemsize > 1 and (floats_differ or sizes_differ)
    if symbol.size and (misread or array.nbytes > symbol.size):
        raise InputError(
            f"{path} holds {array.size} of {array.dtype.name}, and {name} holds"
            f" {symbol.size // declared.itemsize} of {declared.name}"
        )
    return array.astype(array.dtype.newbyteorder("<")).tobytes()


def save_bytes(program: Program, name: str, data: bytes, path: Path) -> None:
    dtype, shape = layout(program, program.symbol(name))
    with path.open("wb") as file:
        np.save(file, np.frombuffer(data, dtype).reshape(shape))
