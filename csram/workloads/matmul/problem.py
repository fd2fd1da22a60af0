"""The three matrices of a product, from a seed, arrays or .npy files, and their size limit."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from csram.records.matmul import variant_name
from csram.support.errors import InputError
from csram.support.npy_file import read_array

Matrix = NDArray[np.uint16]
Given = ArrayLike | Path  # a string too names a .npy file

MOST_ENTRIES = 24_000_000  # of A, S and B together: what the largest RAM holds


class Shape(NamedTuple):
    """A is m x n, S is n x columns, and B and E are m x columns."""

    m: int
    n: int
    columns: int

    def __str__(self) -> str:
        return " x ".join(map(str, self))

    @property
    def entries(self) -> int:
        return self.m * self.n + (self.m + self.n) * self.columns

    @property
    def products(self) -> int:
        return self.m * self.n * self.columns

    def check(self) -> None:
        if min(self) < 1:
            raise InputError(f"M, N and L must each be at least 1, not {self}")
        if self.entries > MOST_ENTRIES:
            raise InputError(
                f"{self} is too large: A, S and B have {self.entries:,} entries together,"
                f" and the limit is {MOST_ENTRIES:,}"
            )


@dataclass(frozen=True)
class Problem:
    a: Matrix = field(repr=False)
    s: Matrix = field(repr=False)
    e: Matrix = field(repr=False)

    @property
    def shape(self) -> Shape:
        return Shape(len(self.a), *self.s.shape)

    @property
    def name(self) -> str:
        return variant_name(self.shape)

    def solution(self) -> Matrix:
        """uint16 wraps, which is arithmetic mod 2^16."""
        b: Matrix = np.einsum("ij,jk->ik", self.a, self.s) + self.e
        return b


def parse_shape(text: str) -> Shape:
    sizes = [size.strip() for size in re.split("[,xX]", text)]
    if len(sizes) != 3 or not all(re.fullmatch("-?[0-9]{1,30}", size) for size in sizes):
        raise InputError(f"a shape is three whole numbers M,N,L, as in 64,536,32; not {text!r}")
    return Shape(*map(int, sizes))


def random_problem(shape: Shape, seed: int = 0) -> Problem:
    """Every entry of all three matrices is uniform."""
    shape.check()
    m, n, columns = shape
    generator = np.random.default_rng(seed)
    sizes = (m, n), (n, columns), (m, columns)
    return Problem(*(generator.integers(1 << 16, size=size, dtype=np.uint16) for size in sizes))


def read_problem(given_a: Given, given_s: Given, given_e: Given | None) -> Problem:
    """Entries are taken mod 2^16. E is zero unless it is given."""
    a, s = _matrix(given_a, "A"), _matrix(given_s, "S")
    if a.shape[1] != len(s):
        raise InputError(f"A is {_size(a)} and S is {_size(s)}: S needs {a.shape[1]} rows")
    shape = Shape(len(a), *s.shape)
    shape.check()
    e = np.zeros((shape.m, shape.columns), np.uint16) if given_e is None else _matrix(given_e, "E")
    if e.shape != (shape.m, shape.columns):
        raise InputError(f"E is {_size(e)}, but AS is {shape.m} x {shape.columns}")
    return Problem(*(np.array(matrix, np.uint16, order="C") for matrix in (a, s, e)))


def _size(matrix: NDArray[Any]) -> str:
    return " x ".join(map(str, matrix.shape))


def _matrix(given: Given, name: str) -> NDArray[Any]:
    if isinstance(given, str | Path):
        name, matrix = str(given), read_array(Path(given))
    else:
        try:
            matrix = np.asarray(given)
        except ValueError:
            raise InputError(f"{name} is no matrix: its rows differ in length") from None
    if matrix.dtype.kind not in "iu":
        raise InputError(f"{name} holds {matrix.dtype}, not integers")
    if matrix.ndim != 2:
        raise InputError(f"{name} has shape {matrix.shape}; a matrix has two dimensions")
    return matrix
