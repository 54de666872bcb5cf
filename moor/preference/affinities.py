"""Terms that are worked out from a history when it is served, so they need no training on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add, matmul
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from moor.arrays import Floats, Positions
from moor.preference.links import chosen_together

type Weights = dict[str, float]

# The columns that make each attribute's values, and how many garments of a history it takes to
# outweigh the shop's own mix of those values.
ATTRIBUTES = {
    "segment": (["segment"], 1),
    "role": (["role"], 8),
    "category": (["segment", "role", "category"], 16),
    "colour": (["colour"], 8),
}
TOGETHER: dict[str, Any] = {"neighbours": 100, "shrink": 20, "damping": 0.5}
ALIKE = {"neighbours": 50, "power": 4}
SCALES = {"together": 300, "alike": 10}


@dataclass(frozen=True)
class Link:
    """A history times each of `steps` in turn says how strongly it points to each garment."""

    steps: list[sparse.csr_matrix]
    curved: bool = True  # count the logarithm of 1 + that, as a log chance does

    def __call__(self, histories: sparse.csr_matrix) -> sparse.csr_matrix:
        reached = reduce(matmul, self.steps, histories)
        if self.curved:
            np.log1p(reached.data, out=reached.data)
        return reached


@dataclass(frozen=True)
class Affinities:
    """A weighted sum of links between garments, and of a history's leaning to each attribute.

    A leaning is log(1 + n / (a p)), for a value that the history holds n times and that has a share
    p of the shop's sales. That is the log ratio of the shopper's share to the shop's under a
    Dirichlet prior of strength a, less a constant.
    """

    links: dict[str, Link]
    weights: Weights
    kinds: Positions  # (garments,): garments of a kind agree on every attribute
    values: Positions  # (attributes, kinds), numbered through all the attributes
    rarity: Floats  # (values,): 1 / (a p), or 0 for a value that is unknown

    @classmethod
    def linear(cls, *steps: sparse.csr_matrix) -> Affinities:
        """One link, taken as it is."""
        kinds, values = np.zeros(steps[0].shape[0], np.int64), np.zeros((0, 1), np.int64)
        link = Link([step.astype(np.float32).tocsr() for step in steps], curved=False)
        return cls({"link": link}, {"link": 1}, kinds, values, np.zeros(0, np.float32))

    @classmethod
    def of(
        cls,
        history: sparse.csr_matrix,
        items: pd.DataFrame,
        alike: sparse.csr_matrix,
        weights: Weights,
    ) -> Affinities:
        """HGUP's terms, from a history of zeros and ones and each garment's lookalikes."""
        products, names = pd.factorize(items["product_id"])
        colourways = sparse.eye(len(names), dtype=np.float32, format="csr")[products]
        links = {
            "together": Link([chosen_together(history, **TOGETHER) * SCALES["together"]]),
            "alike": Link([alike * SCALES["alike"]]),
            "product": Link([colourways, colourways.T.tocsr()]),
        }
        sales = history.getnnz(axis=0) + 0.5
        codes, rarity = [], list[Floats]()
        for columns, strength in ATTRIBUTES.values():
            code = items.groupby(columns).ngroup().to_numpy()
            known = np.bincount(code, items[columns[-1]] != "") > 0
            codes.append(code + sum(map(len, rarity)))
            rarity.append(known * sales.sum() / np.bincount(code, sales) / strength)
        values, kinds = np.unique(codes, axis=1, return_inverse=True)
        return cls(links, weights, kinds, values, np.concatenate(rarity, dtype=np.float32))

    def add_to(self, scores: Floats, histories: sparse.csr_matrix) -> None:
        """Add the weighted terms to `scores`: (histories, garments)."""
        for name, link in self.links.items():
            if not link.steps[0].nnz:
                continue
            reached = link(histories)
            rows = np.arange(len(scores)).repeat(np.diff(reached.indptr))
            scores[rows, reached.indices] += self.weights[name] * reached.data
        if len(self.values):
            leanings = self._leanings(histories)
            by_kind = sum(self.weights[name] * part for name, part in leanings)
            for row, of_kinds in zip(scores, np.asarray(by_kind), strict=True):
                row += of_kinds.take(self.kinds)

    def columns(
        self, histories: sparse.csr_matrix, rows: Positions, garments: Positions
    ) -> dict[str, Floats]:
        """Each term without its weight, for pairs of a history and a garment."""
        found = {name: part[rows, self.kinds[garments]] for name, part in self._leanings(histories)}
        asked = sparse.csr_matrix((np.ones(len(rows), bool), (rows, garments)), histories.shape)
        for name, link in self.links.items():  # a lookup has to sort, so first drop the rest
            found[name] = link(histories).multiply(asked).sorted_indices()[rows, garments].A1
        return found

    def _leanings(self, histories: sparse.csr_matrix) -> Iterator[tuple[str, Floats]]:
        """Each attribute's name, and its term as (histories, kinds)."""
        leanings = np.log1p((histories @ self._members).toarray() * self.rarity)
        for name, values in zip(ATTRIBUTES, self.values, strict=True):
            yield name, leanings.take(values, axis=1)

    @cached_property
    def _members(self) -> sparse.csr_matrix:
        """1 where a garment has a value: (garments, values)."""
        one = sparse.eye(len(self.rarity), dtype=np.float32, format="csr")
        return reduce(add, (one[values] for values in self.values))[self.kinds]

    def weighted(self, weights: Weights) -> Affinities:
        return replace(self, weights={name: weights[name] for name in (*self.links, *ATTRIBUTES)})
