"""What an extension's model.py computes with.

A model function is named after its table entry (with a trailing underscore where Python has taken
the name), and asks by name for any of `a`, `b`, `register`, `imm`, `width`, `lanes` and `options`.
Each line arrives as an array of unsigned lanes; a line-wide instruction sees one lane. The result
wraps to the lane width, and a single number goes to every lane.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Lanes = NDArray[Any]


def signed(lanes: Lanes, width: int) -> Lanes:
    """The same lanes, read as two's complement."""
    result: Lanes = lanes - ((lanes >> (width - 1)) << width)
    return result


def grouped(lanes: Lanes) -> Lanes:
    """A line's 16-bit lanes, with a row for each 128 bits."""
    return lanes.reshape(-1, min(8, len(lanes)))


def low_first_fields(data: bytes, bits: int) -> Lanes:
    """The whole fields of a stream in which each byte's and each field's low bit comes first."""
    stream = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    whole = stream[: len(stream) // bits * bits].reshape(-1, bits)
    fields: Lanes = whole @ (1 << np.arange(bits))
    return fields


def to_lanes(line: bytes, width: int) -> Lanes:
    if width > 32:
        return np.array([int.from_bytes(line, "little")], dtype=object)
    return np.frombuffer(line, f"<u{width // 8}").astype(np.int64)


def to_line(lanes: Lanes | int, width: int, line_bytes: int) -> bytes:
    if width > 32:
        return (int(np.ravel(lanes)[0]) % (1 << width)).to_bytes(line_bytes, "little")
    values = np.asarray(lanes)
    if values.dtype == object:  # Python's integers, which numpy will not wrap
        values = np.array([int(value) % (1 << width) for value in values.flat])
    line = values.astype(f"<u{width // 8}").tobytes()
    return line * (line_bytes // len(line))
