"""A quick, smooth measure of how high a model ranks held-out garments that are new to a shopper."""

import numpy as np
from numpy.typing import NDArray

from moor.preference.factors import Factors
from moor.preference.task import Task

SHOPPERS = 4096
RIVALS = 4096
DEPTH = 20


def stratified_garments(
    popularity: NDArray[np.float32], size: int, rng: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """The most popular garments and a sample of the rest, with how many each stands for."""
    order = np.lexsort((rng.random(len(popularity)), -popularity))
    popular, rest = order[: size // 2], order[size // 2 :]
    sample = rng.permutation(rest)[: size // 2]
    weights = np.r_[np.ones(len(popular)), np.full(len(sample), len(rest) / max(len(sample), 1))]
    return np.r_[popular, sample], weights.astype(np.float32)


class Validation:
    def __init__(self, task: Task) -> None:
        rng = np.random.default_rng(task.seed)
        new = (task.held_out > task.history).tocsr()
        self.shoppers = rng.permutation(np.flatnonzero(new.getnnz(axis=1)))[:SHOPPERS]
        self.possible = len(self.shoppers) > 0
        self.new = new[self.shoppers]
        self.rivals, self.weights = stratified_garments(task.popularity, RIVALS, rng)
        self.chosen = (task.history + task.held_out)[self.shoppers][:, self.rivals].nonzero()

    def score(self, factors: Factors) -> float:
        """The mean of 20 / (20 + garments ranked above), as estimated from the sampled rivals."""
        rivals = factors.scores(factors.shoppers[self.shoppers], self.rivals)
        rivals[self.chosen] = -np.inf
        rows, garments = self.new.nonzero()
        own = np.split(factors.pairs(self.shoppers[rows], garments), self.new.indptr[1:-1])
        above = [
            (row >= mine[:, None]) @ self.weights for row, mine in zip(rivals, own, strict=True)
        ]
        return float(np.mean(DEPTH / (DEPTH + np.concatenate(above))))
