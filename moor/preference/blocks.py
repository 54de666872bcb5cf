"""Helpers that keep large sparse products within a fixed amount of memory."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

CELLS = 2**23


def row_blocks(cells: ArrayLike) -> list[slice]:
    """Consecutive rows in groups of about `CELLS` cells, given how many each row may hold."""
    block = np.cumsum(cells, dtype=np.int64) // CELLS
    bounds = [0, *(np.flatnonzero(np.diff(block)) + 1), len(block)]
    return [slice(int(start), int(stop)) for start, stop in pairwise(bounds)]


def strongest(matrix: sparse.spmatrix, k: int, least: float) -> sparse.csr_matrix:
    """The `k` largest entries of each row, among those that reach `least`."""
    matrix = matrix.tocsr(copy=True)
    matrix.data[matrix.data < least] = 0
    matrix.eliminate_zeros()
    for row in np.flatnonzero(matrix.getnnz(axis=1) > k):
        values = matrix.data[slice(*matrix.indptr[row : row + 2])]
        values[np.argpartition(-values, k)[k:]] = 0
    matrix.eliminate_zeros()
    return matrix
