"""The array form that every preference model ends in."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import sgemm

from moor.arrays import Floats

if TYPE_CHECKING:
    from moor.preference.packed import Packed

HEAD_BLOCK = 1024  # garments whose hidden layer stays in the processor's cache
PACKED = 2**22  # entries from which a table is too large for that cache, and is read in 16 bits


@dataclass(frozen=True)
class Factors:
    """A score is a shopper's vector times a garment's, plus the garment's bias.

    An MLP on two concatenated vectors (equation 6) has a first layer that is a sum of a shopper's
    part and a garment's. Those parts are the last `len(head)` columns, and `head` is its output
    layer: they add `relu(shopper + garment) @ head` in place of their product.
    """

    shoppers: Floats  # (shoppers, width)
    garments: Floats  # (garments, width)
    bias: Floats  # (garments,)
    head: Floats = field(default_factory=lambda: np.zeros(0, np.float32))

    def scores(self, vectors: Floats, garments: NDArray[np.int64] | slice = slice(None)) -> Floats:
        """Raw scores of shoppers' `vectors`: (vectors, garments)."""
        chosen = self.garments[garments]
        width = chosen.shape[1] - len(self.head)
        left, right, bias = vectors[:, :width], chosen[:, :width], self.bias[garments]
        if len(vectors) != 1:
            scores = _plus_product(bias, left, right)
        elif right.size >= PACKED and isinstance(garments, slice):
            scores = self._packed.products(left[0])[None, garments] + bias
        else:
            scores = left @ right.T + bias
        if len(self.head):
            # relu(s + g) = max(g, -s) + s, which takes one pass over a block instead of two.
            hidden = vectors[:, width:]
            scores += (hidden @ self.head)[:, None]
            for start in range(0, len(chosen), HEAD_BLOCK):
                block = slice(start, start + HEAD_BLOCK)
                parts = np.ascontiguousarray(chosen[block, width:])
                for row, floor in zip(scores[:, block], -hidden, strict=True):
                    row += np.maximum(parts, floor) @ self.head
        return scores

    @cached_property
    def _packed(self) -> Packed:
        from moor.preference.packed import Packed

        return Packed.of(self.garments[:, : self.garments.shape[1] - len(self.head)])

    def scaled(self, weight: float) -> Factors:
        """Factors whose scores are `weight` times these."""
        shoppers = self.shoppers.copy()
        shoppers[:, : shoppers.shape[1] - len(self.head)] *= weight
        return Factors(shoppers, self.garments, weight * self.bias, weight * self.head)

    def pairs(self, shoppers: NDArray[np.int64], garments: NDArray[np.int64]) -> Floats:
        """Raw scores of shoppers with one garment each."""
        left, right = self.shoppers[shoppers], self.garments[garments]
        width = left.shape[1] - len(self.head)
        hidden = np.maximum(left[:, width:] + right[:, width:], 0)
        product = np.einsum("nd,nd->n", left[:, :width], right[:, :width])
        return product + hidden @ self.head + self.bias[garments]


def _plus_product(bias: Floats, left: Floats, right: Floats) -> Floats:
    """`bias + left @ right.T`, with one pass fewer over the result."""
    out = np.empty((len(left), len(right)), np.float32)
    out[:] = bias
    if out.size and left.shape[1]:
        sgemm(1, right.T, left.T, beta=1, c=out.T, trans_a=True, overwrite_c=True)
    return out
