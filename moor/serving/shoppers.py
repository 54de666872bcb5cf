"""Whom a request is for: a known shopper, a newcomer with likes, or a visitor."""

from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
import pandas as pd

from moor.arrays import Floats, Positions, Scores
from moor.data.tables import Tables
from moor.errors import MoorError
from moor.preference.scorer import Scorer, squash

CROWD = 100  # shoppers who stand for all of them
ROUNDING = np.float32(1e-5)  # scored alone, one of the crowd must still reach their own scores


def nothing() -> Positions:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Shopper:
    """Someone with the whole catalogue scored. A visitor has no history."""

    preference: Floats
    owned: Positions = field(default_factory=nothing)
    liked: Positions = field(default_factory=nothing)  # or just viewed, or in the basket

    @cached_property
    def history(self) -> Positions:
        return np.union1d(self.owned, self.liked)

    @property
    def is_visitor(self) -> bool:
        return not len(self.owned) and not len(self.liked)


class Shoppers:
    """The preference model, lined up with the catalogue by id. It may not have been built."""

    def __init__(
        self, tables: Tables, model: Scorer | None, order: Positions | slice, lift: float | None
    ) -> None:
        """`order` has the model's position for each garment of the catalogue."""
        self.model, self._order, self._lift = model, order, lift
        self._positions = np.arange(len(tables.items))[order]
        if model:
            ids, histories = pd.Index(model.user_ids), model.history[:, order]
        else:
            tables = tables.all_as_training()
            ids, histories = tables.user_ids, tables.counts("train")
        self._histories = histories
        self.rows = {user: row for row, user in enumerate(ids.tolist())}
        self.personal_bar = cache(self._personal_bar)

    def owned(self, user_id: str) -> Positions:
        row, histories = self._row(user_id), self._histories
        return histories.indices[histories.indptr[row] : histories.indptr[row + 1]].astype(np.int64)

    def shopper(self, user_id: str | None, liked: Positions) -> Shopper:
        assert self.model
        row = None if user_id is None else self._row(user_id)
        preference = self.model.taste(row, self._positions[liked], self._lift)[self._order]
        owned = nothing() if user_id is None else self.owned(user_id)
        return Shopper(preference, owned, np.setdiff1d(liked, owned))

    def _personal_bar(self, share: float, seed: int) -> Floats:
        """For each garment, the preference that this share of shoppers stays below."""
        users = np.random.default_rng(seed).permutation(list(self.rows))[:CROWD]
        scores = np.sort([self.shopper(user, nothing()).preference for user in users], axis=0)
        return scores[int(share * len(scores))] - ROUNDING

    def _row(self, user_id: str) -> int:
        if user_id not in self.rows:
            raise MoorError(f"No shopper has the id {user_id!r}.")
        return self.rows[user_id]


def stylists_taste(demand: Scores) -> Shopper:
    """The visitor of a shop without shoppers, whose taste is how often a garment was styled."""
    return Shopper(squash(np.log1p(demand, dtype=np.float32), nothing()))
