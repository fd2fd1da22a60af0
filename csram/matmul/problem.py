"""The three matrices of a product, from a seed or from .npy files, and the limit on their size."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from csram.errors import InputError

Matrix = NDArray[np.uint16]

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
    a: Matrix
    s: Matrix
    e: Matrix

    @property
    def shape(self) -> Shape:
        return Shape(len(self.a), *self.s.shape)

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


def read_problem(a_file: Path, s_file: Path, e_file: Path | None) -> Problem:
    """Entries are taken mod 2^16. Without a file, E is zero."""
    a, s = _open_matrix(a_file), _open_matrix(s_file)
    if a.shape[1] != len(s):
        raise InputError(f"A is {_size(a)} and S is {_size(s)}: S needs {a.shape[1]} rows")
    shape = Shape(len(a), *s.shape)
    shape.check()
    e = _open_matrix(e_file) if e_file else np.zeros((shape.m, shape.columns), np.uint16)
    if e.shape != (shape.m, shape.columns):
        raise InputError(f"E is {_size(e)}, but AS is {shape.m} x {shape.columns}")
    return Problem(*(np.array(matrix, np.uint16, order="C") for matrix in (a, s, e)))


def _size(matrix: NDArray[Any]) -> str:
    return " x ".join(map(str, matrix.shape))


def _open_matrix(path: Path) -> NDArray[Any]:
    """Mapped rather than read, so that a huge file is refused at once."""
    try:
        matrix: NDArray[Any] = np.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path} is not a .npy file of integers: {error}") from None
    if matrix.dtype.kind not in "iu":
        raise InputError(f"{path} holds {matrix.dtype}, not integers")
    if matrix.ndim != 2:
        raise InputError(f"{path} has shape {matrix.shape}; a matrix has two dimensions")
    return matrix
