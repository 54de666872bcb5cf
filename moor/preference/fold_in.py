"""A shopper's vector from their garments' vectors, without training."""

import numpy as np
from scipy import linalg, sparse

from moor.arrays import Floats
from moor.preference.blocks import row_blocks
from moor.preference.factors import Factors

SHOPPERS = 16_384  # most that the map is fitted on; they lie in the order of a hash
SOFTENING = (1, 8)  # a history's sum is divided by its size plus each of these
RIDGE = 1e-3


def fit_fold_in(factors: Factors, history: sparse.csr_matrix) -> Floats:
    """The linear map that best gives known shoppers' vectors, by ridge regression.

    It sees each history whole and cut down to a few garments, so that it suits a few likes too.
    """
    whole, rng = history[:SHOPPERS].sign(), np.random.default_rng(0)
    sizes, few = whole.getnnz(axis=1), whole.copy()
    few.data *= rng.random(few.nnz) < (rng.integers(1, 9, len(sizes)) / sizes).repeat(sizes)
    inputs = _inputs(factors.garments, sparse.vstack([whole, few], "csr")).astype(float)
    gram = inputs.T @ inputs
    gram += np.diag(RIDGE * gram.diagonal() + 1e-9)
    targets = np.tile(factors.shoppers[:SHOPPERS], (2, 1))
    return linalg.cho_solve(linalg.cho_factor(gram), inputs.T @ targets).astype(np.float32)


def fold_in(mapping: Floats, garments: Floats, histories: sparse.csr_matrix) -> Floats:
    blocks = row_blocks(np.full(histories.shape[0], len(mapping)))
    return np.concatenate([_inputs(garments, histories[rows]) @ mapping for rows in blocks])


def _inputs(garments: Floats, histories: sparse.csr_matrix) -> Floats:
    sizes = np.asarray(histories.sum(1))
    sums = np.hstack([histories @ garments, sizes])
    means = [sums / (sizes + softening) for softening in SOFTENING]
    return np.hstack([*means, np.ones_like(sizes)], dtype=np.float32)
