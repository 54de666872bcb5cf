"""Scored outfits as arrays, and Pareto dominance among them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from moor.arrays import Mask, Positions, Scores
from moor.roles import ROLES, Kind

EMPTY = -1  # stands for the garment in a role that an outfit lacks


def by_kind(garments: Positions) -> Iterator[tuple[Mask, Kind, Positions]]:
    """For each kind in an (outfits, ROLES) array: its rows, and their garments by piece."""
    worn = garments != EMPTY
    for pattern in {tuple(row) for row in worn.tolist()}:
        rows, kind = (worn == pattern).all(1), tuple(np.flatnonzero(pattern).tolist())
        yield rows, kind, garments[rows][:, kind].T


@dataclass(frozen=True)
class Outfits:
    garments: Positions  # (outfits, ROLES)
    preference: Scores
    compatibility: Scores
    exact: bool = True  # false if they come from a search that may have missed better ones

    @classmethod
    def none(cls) -> Outfits:
        return cls(np.empty((0, len(ROLES)), np.int64), np.empty(0), np.empty(0))

    @classmethod
    def join(cls, several: Iterable[Outfits]) -> Outfits:
        several = [cls.none(), *several]
        return cls(
            np.concatenate([outfits.garments for outfits in several]),
            np.concatenate([outfits.preference for outfits in several]),
            np.concatenate([outfits.compatibility for outfits in several]),
            all(outfits.exact for outfits in several),
        )

    def __len__(self) -> int:
        return len(self.garments)

    def __getitem__(self, rows: Any) -> Outfits:
        scores = self.preference[rows], self.compatibility[rows]
        return Outfits(self.garments[rows], *scores, self.exact)

    @property
    def scores(self) -> Scores:
        return np.column_stack([self.preference, self.compatibility])

    @property
    def worn(self) -> Positions:
        """Each garment, as often as the outfits hold it."""
        return self.garments[self.garments != EMPTY]

    def distinct(self) -> Outfits:
        """The first of each repeated outfit, in the same order."""
        rows = np.ascontiguousarray(self.garments).view(f"V{self.garments.itemsize * len(ROLES)}")
        return self[np.sort(np.unique(rows[:, 0], return_index=True)[1])]

    def front(self) -> Outfits:
        """Those that no other dominates, most preferred first; the first of any that tie."""
        order = np.lexsort((-self.compatibility, -self.preference))
        record = np.maximum.accumulate(self.compatibility[order])
        return self[order[np.diff(record, prepend=-np.inf) > 0]]

    def to_beat(self, preference: Scores) -> Scores:
        """The compatibility that an outfit of this preference must exceed to join this front."""
        as_preferred = np.searchsorted(-self.preference, -preference, side="right")
        return np.append(-np.inf, self.compatibility)[as_preferred]
