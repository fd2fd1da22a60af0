"""Turns an array into the bytes that give a variable the array's values, or refuses."""

from dataclasses import dataclass
from itertools import accumulate, dropwhile
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from csram.build.declarations import Declaration, Type, declaration_of
from csram.build.program import Program, Symbol
from csram.support.errors import InputError

Array = NDArray[Any]

_AS_BYTES = "save its bytes, as in a.view(np.uint8)"


@dataclass(frozen=True)
class Load:
    data: bytes
    warning: str = ""


def load_for(array: Array, origin: str, program: Program, name: str) -> Load:
    symbol = program.variable(name)
    try:
        declaration = declaration_of(program, symbol)
        if declaration is None:
            return _untyped(array, symbol)
        _require_changeable(declaration, program, symbol)
        return _typed(array, origin, declaration.type, name)
    except _UnfitError as reason:
        raise InputError(f"cannot load {origin} into {name}: {reason}") from None


class _UnfitError(Exception):
    """Why the program would not see the array's values."""


def _require_changeable(declaration: Declaration, program: Program, symbol: Symbol) -> None:
    folded = "so the compiler may have built its values into the code"
    kind = program.kinds[symbol.name]
    if declaration.is_const and not (kind == "weak" and declaration.is_c_aggregate):
        raise _UnfitError(f"it is const, {folded}; drop the const, or add volatile")
    if kind != "local":
        return
    if symbol.address in program.read_only:
        raise _UnfitError(f"it is static and never written, {folded}; make it global")
    if sum(variable.name == symbol.name for variable in program.variables) > 1:
        raise _UnfitError("several static variables have that name; make one global")


def _raw(array: Array, size: int, warning: str = "") -> Load:
    if array.nbytes > size:
        raise _UnfitError(f"the array has {array.nbytes:,} bytes, and the variable {size:,}")
    return Load(array.astype(array.dtype.newbyteorder("<")).tobytes(), warning)


def _untyped(array: Array, symbol: Symbol) -> Load:
    unknown = "has no declared type, as in assembly or without -g"
    if array.itemsize > 4:  # what numpy makes of numbers whose type nobody chose
        raise _UnfitError(
            f"it {unknown}, and {array.dtype.name} may be only numpy's default; save the array"
            f" with the variable's type or, if that has 64 bits, {_AS_BYTES}"
        )
    warning = f"{symbol.name} {unknown}; it is taken to hold {array.dtype.name}"
    return _raw(array, symbol.size, warning)


def _typed(array: Array, origin: str, declared: Type, name: str) -> Load:
    elements = sorted(map(np.dtype, declared.elements), key=str)
    own = array.dtype.newbyteorder("<")
    if own == np.uint8 and own not in elements:
        # With a byte for each of the variable's, there are too many to be its values.
        is_image = array.size == declared.size and all(
            element.itemsize > 1 and element.kind != "f" for element in elements
        )
        if is_image or not declared.is_numbers:
            warning = f"{origin} is taken as the raw bytes of {name}, not as its values"
            return _raw(array, declared.size, warning if elements else "")
    if len(elements) == 1:
        return Load(
            _converted(_in_shape(array, declared.shape, elements[0]), elements[0]).tobytes()
        )
    if own in elements:
        return _raw(array, declared.size)
    if elements:
        members = ", ".join(element.name for element in elements)
        raise _UnfitError(f"the array holds {own.name}; save it as one of the union's {members}")
    raise _UnfitError(f"the variable does not consist of numbers of one numpy type; {_AS_BYTES}")


def _row_lengths(shape: tuple[int, ...]) -> set[int]:
    """The elements in a row, in a plane, and so on."""
    _, *inner = [*dropwhile(lambda length: length == 1, shape)] or [1]
    return set(accumulate(reversed(inner), mul))


def _in_shape(array: Array, shape: tuple[int, ...], element: np.dtype) -> Array:
    """One side may merge dimensions of the other, but rows must not slip against each other."""
    rows, declared_rows = _row_lengths(array.shape), _row_lengths(shape)
    declared = f"the variable is {element.name}{''.join(f'[{n}]' for n in shape)}"
    if array.size > np.prod(shape):
        raise _UnfitError(f"the array holds {array.size:,} of {array.dtype.name}, and {declared}")
    if not (rows <= declared_rows or declared_rows <= rows):
        raise _UnfitError(f"the array has the shape {array.shape}, and {declared}")
    return array


def _converted(array: Array, element: np.dtype) -> Array:
    if array.dtype.kind == "b":
        array = array.view(np.uint8) != 0  # a file may spell True as any byte
    with np.errstate(all="ignore"):
        converted = array.astype(element)
        # Only the way back shows rounding, and only a comparison shows wrapping.
        kept = (converted.astype(array.dtype) == array) & (converted == array)
        if element.kind == "f":
            kept |= np.isnan(array)
        kept &= _below_top(array, element) & _below_top(converted, array.dtype)
    if not kept.all():
        index = np.unravel_index(np.argmin(kept), array.shape)
        place = f" at {list(map(int, index))}" if index else ""
        raise _UnfitError(
            f"{element.name} cannot hold the {array.dtype.name} value {array[index]}{place};"
            f" if you mean to round or wrap, save a.astype(np.{element.name})"
        )
    return converted


def _below_top(values: Array, integers: np.dtype) -> Array:
    """Some hosts turn the float 2^63 into the largest int64, which compares equal to it."""
    applies = values.dtype.kind == "f" and integers.kind in "iu"
    return np.asarray(not applies or values < np.float64(np.iinfo(integers).max + 1))
