"""A trained preference model, served from arrays without torch."""

from dataclasses import dataclass, fields
from math import isqrt
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import load_file, save_file
from scipy import sparse

from moor.errors import MoorError
from moor.preference.factors import Factors, Floats

FILE = "scorer.safetensors"
CSR = ("data", "indices", "indptr")


@dataclass(frozen=True)
class Scorer:
    factors: Factors
    history: sparse.csr_matrix  # (shoppers, garments): training counts
    term: sparse.csr_matrix  # (shoppers, garments): added to the factors' score
    fold_in: Floats  # (width + 1, width): from the mean liked garment, and 1, to a shopper

    def scores(self, users: ArrayLike) -> Floats:
        """Preference in [0, 1] of shoppers, by position in `Tables.user_ids`: (users, garments)."""
        users = np.asarray(users, np.int64)
        scores = self.factors.scores(self.factors.shoppers[users])
        for row, user in zip(scores, users, strict=True):
            entries = slice(*self.term.indptr[user : user + 2])
            row[self.term.indices[entries]] += self.term.data[entries]
            squash(row, self.history.indices[slice(*self.history.indptr[user : user + 2])])
        return scores

    def newcomer(self, liked: ArrayLike) -> Floats:
        """Preference of a shopper outside the training data, from liked garments' positions."""
        liked = np.unique(np.asarray(liked, np.int64))
        if not len(liked):
            raise MoorError("A new shopper needs at least one liked garment.")
        vector = self.factors.garments[liked].mean(0) @ self.fold_in[:-1] + self.fold_in[-1]
        return squash(self.factors.scores(vector[None])[0], liked)

    def save(self, folder: Path) -> None:
        arrays = vars(self.factors) | {"fold_in": self.fold_in}
        for name in ("history", "term"):
            arrays |= {f"{name}.{part}": getattr(getattr(self, name), part) for part in CSR}
        save_file({k: np.ascontiguousarray(v) for k, v in arrays.items()}, folder / FILE)


def load(folder: Path) -> Scorer:
    arrays = load_file(Path(folder) / FILE)
    factors = Factors(*(arrays[field.name] for field in fields(Factors)))
    shape = len(factors.shoppers), len(factors.garments)
    history, term = (
        sparse.csr_matrix(tuple(arrays[f"{name}.{part}"] for part in CSR), shape=shape)
        for name in ("history", "term")
    )
    return Scorer(factors, history, term, arrays["fold_in"])


def squash(scores: Floats, owned: NDArray[np.integer]) -> Floats:
    """Map one shopper's raw scores into [0, 1], in place and in the same order.

    Of the n garments that are new to the shopper, the best gets 0.75 and the one √n places below
    gets 0.5. So the curve is steepest where the search chooses, whatever a model's scale. Its
    tails are x / (1 + |x|), which leaves room above for the garments that the shopper owns.
    """
    new = np.delete(scores, owned) if len(owned) < len(scores) else scores.copy()
    place = max(len(new) - 1 - isqrt(len(new)), 0)
    new.partition(place)
    unit = new[place:].max() - new[place] or np.ptp(scores) or 1
    scores -= new[place]
    scores /= np.abs(scores) + unit
    scores += 1
    scores /= 2
    return scores
