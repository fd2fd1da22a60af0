"""Reads the .npy files that users give."""

from io import BytesIO
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from csram.support.errors import InputError
from csram.support.inputs import Limit, one_line, read_input


def read_array(path: Path) -> NDArray[Any]:
    """numpy's own reader would first make room for whatever shape the header claims."""
    content = read_input(path, Limit.ARRAY)
    try:
        return _parse(content)
    except Exception as error:  # the header is Python text, and fails in all the ways that it can
        raise InputError(f"{path} is not a .npy file of numbers: {one_line(error)}") from None


def _parse(content: bytes) -> NDArray[Any]:
    file = BytesIO(content)
    major, _ = npy.read_magic(file)
    read_header = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
    shape, fortran_order, dtype = read_header(file)
    if dtype.hasobject:
        raise ValueError("it holds Python objects")
    count, held = prod(shape), len(content) - file.tell()
    if min(shape, default=0) < 0 or count * dtype.itemsize > held:
        raise ValueError(f"its header claims the shape {shape} of {dtype}, in {held:,} bytes")
    values = np.frombuffer(content, dtype, count, file.tell())
    return values.reshape(shape, order="F" if fortran_order else "C")
