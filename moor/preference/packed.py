"""A large catalogue's vectors in 16 bits. Scoring one shopper is bound by reading them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moor.arrays import Floats
from moor.compiling import compiled

STEPS = 2**15 - 1
AXES = 8  # read together, so that each sum is loaded and stored less often


class Packed(NamedTuple):
    """Each entry is off by at most one part in 65,000 of the largest on its axis."""

    table: NDArray[np.int16]  # (axes, garments), with rows of zeros up to a multiple of AXES
    steps: Floats  # (width,)

    @classmethod
    def of(cls, garments: Floats) -> Packed:
        size, width = garments.shape
        steps = (np.maximum(garments.max(0), -garments.min(0)) / STEPS).clip(1e-30)
        table = np.zeros((width + -width % AXES, size), np.int16)
        np.rint(garments / steps, out=table[:width].T, casting="unsafe")
        return cls(table, steps)

    def products(self, vector: Floats) -> Floats:
        """The dot product of `vector` with each garment's."""
        padded = np.zeros(len(self.table), np.float32)
        padded[: len(vector)] = vector * self.steps
        return _products(self.table, padded)


@compiled
def _products(table: NDArray[np.int16], vector: Floats) -> Floats:
    sums = np.zeros(table.shape[1], np.float32)
    for start in range(0, len(vector), AXES):
        for garment in range(len(sums)):
            total = sums[garment]
            for axis in range(AXES):
                total += vector[start + axis] * np.float32(table[start + axis, garment])
            sums[garment] = total
    return sums
