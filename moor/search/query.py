"""What a search is asked: a catalogue, one shopper's scores, and which outfits are feasible."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from moor.arrays import Floats, Mask, Positions, Scores
from moor.roles import PAIR, ROLES, Kind
from moor.search import fixed_point
from moor.search.outfits import EMPTY, Outfits


@dataclass(frozen=True)
class Garments:
    """The catalogue as arrays, by position. All but the vectors and prices are codes."""

    vectors: fixed_point.Vectors
    role: Positions
    segment: Positions
    category: Positions
    price: Scores

    @cached_property
    def in_role(self) -> Mask:
        """(ROLES, garments)."""
        return self.role == np.arange(len(ROLES))[:, None]

    @cached_property
    def categories(self) -> int:
        return int(self.category.max()) + 1

    def covers(self, pairs: set[tuple[int, ...]], kind: Kind) -> bool:
        """Whether these are all the categories that a kind's first two pieces can have."""
        firsts, seconds = (self._role_categories[role] for role in kind[:2])
        return sum(a in firsts and b in seconds for a, b in pairs) == len(firsts) * len(seconds)

    @cached_property
    def _role_categories(self) -> list[set[int]]:
        return [set(np.unique(self.category[mask]).tolist()) for mask in self.in_role]

    @cached_property
    def shelf(self) -> Positions:
        """A code for each garment's segment and role together."""
        return self.segment * len(ROLES) + self.role

    @cached_property
    def on_shelves(self) -> Positions:
        """How many garments there are: (segments, ROLES)."""
        size = (self.segment.max() + 1) * len(ROLES)
        return np.bincount(self.shelf, minlength=size).reshape(-1, len(ROLES))

    def count(self, rows: Mask | Positions) -> Positions:
        """The same, for these garments."""
        found = np.bincount(self.shelf[rows], minlength=self.on_shelves.size)
        return found.reshape(self.on_shelves.shape)

    def typical_compatibility(self, kind: Kind) -> float:
        """About the mean over all outfits of a kind."""
        return fmean(self._role_products[pair] for pair in combinations(kind, 2))

    @cached_property
    def _role_products(self) -> Scores:
        samples = [np.flatnonzero(mask)[:: mask.sum() // 1000 + 1] for mask in self.in_role]
        means = np.array([self.vectors[rows].sum(0) / max(len(rows), 1) for rows in samples])
        return means @ means.T * fixed_point.UNIT


@dataclass(frozen=True)
class Query:
    """Asks for outfits of one kind. Its methods take `pieces`: an array of garments for each of
    the kind's roles, in order. They broadcast against each other.
    """

    garments: Garments
    preference: Floats
    allowed: Mask
    known: Mask  # the garments that are not new to the shopper
    kind: Kind = PAIR
    min_new: int = 1
    budget: float = np.inf  # the highest total price
    closed: tuple[tuple[int, int], ...] = ()  # categories that the first two pieces may not have

    def without(self, garments: Mask) -> Query:
        return replace(self, allowed=self.allowed & ~garments)

    def holding(self, garment: int) -> Query:
        """Only the outfits that have this garment."""
        others = self.garments.in_role[self.garments.role[garment]].copy()
        others[garment] = False
        return self.without(others)

    @cached_property
    def choices(self) -> list[Positions]:
        """The allowed garments for each piece."""
        return [np.flatnonzero(self.allowed & self.garments.in_role[role]) for role in self.kind]

    @cached_property
    def pairing(self) -> tuple[NDArray[np.int16], Mask]:
        """A class per category, and which classes of first and second piece `closed` leaves open.

        Each category in `closed` is a class, and all the others share class 0.
        """
        named = sorted({category for pair in self.closed for category in pair})
        highest = max([self.garments.categories - 1, *named])
        classes = np.zeros(highest + 2, np.int16)  # the last is for a new garment's, which is -1
        classes[named] = range(1, len(named) + 1)
        is_open = np.ones((len(named) + 1,) * 2, bool)
        for first, second in self.closed:
            is_open[classes[first], classes[second]] = False
        return classes, is_open

    def classes(self, rows: Positions | slice = slice(None)) -> NDArray[np.int16]:
        category = self.garments.category[rows]
        return self.pairing[0].take(category) if self.closed else np.zeros_like(category, np.int16)

    def groups(self, rows: Positions | slice = slice(None)) -> NDArray[np.int16]:
        """Garments' classes, each with a lowest bit that says that the garment is known."""
        return 2 * self.classes(rows) + self.known[rows]

    @cached_property
    def pairable(self) -> Mask:
        """Whether a first piece of one group makes an outfit of two with a second of another."""
        is_open, enough_new = self.pairing[1], np.array([[2, 1], [1, 0]]) >= self.min_new
        return (is_open[:, None, :, None] & enough_new[:, None]).reshape(2 * len(is_open), -1)

    def feasible(self, *pieces: Positions) -> Mask:
        segment = self.garments.segment
        feasible = np.less_equal(sum(self.known[p] for p in pieces), len(pieces) - self.min_new)
        if self.closed:
            feasible &= self.pairing[1][self.classes(pieces[0]), self.classes(pieces[1])]
        if self.budget < np.inf:
            feasible &= ~np.greater(sum(self.garments.price[p] for p in pieces), self.budget)
        for piece in pieces:
            feasible &= self.allowed[piece] & (segment[piece] == segment[pieces[0]])
        return feasible

    def possible(self) -> bool:
        """Whether any outfit is feasible, `closed` aside."""
        garments = self.garments
        price = garments.price if self.budget < np.inf else np.zeros(len(self.allowed))
        # The cheapest of all, and of the new ones: (2, segments, pieces).
        cheapest = np.full((2, garments.segment.max() + 1, len(self.kind)), np.inf)
        for piece, choices in enumerate(self.choices):
            for table, rows in zip(cheapest, (choices, choices[~self.known[choices]]), strict=True):
                np.fmin.at(table[:, piece], garments.segment[rows], price[rows])
        of_all, of_new = cheapest[:, np.isfinite(cheapest[0]).all(1)]
        totals = of_all.sum(1) + np.sort(of_new - of_all)[:, : self.min_new].sum(1)
        affordable = np.isfinite(totals) & (totals <= self.budget)
        return self.min_new <= len(self.kind) and bool(affordable.any())

    def mean_preference(self, *pieces: Positions) -> Scores:
        """The preference objective."""
        return np.divide(sum(self.preference[p].astype(float) for p in pieces), len(pieces))

    def outfits(self, *pieces: Positions) -> Outfits:
        """The outfits with these pieces, scored. Compatibility is the mean over their pairs."""
        vectors = [self.garments.vectors.take(piece, 0) for piece in pieces]
        pairs = [fixed_point.pairs(*pair).astype(float) for pair in combinations(vectors, 2)]
        return self.scored(pieces, np.divide(sum(pairs), len(pairs)))

    def scored(self, pieces: tuple[Positions, ...], compatibility: Scores) -> Outfits:
        """The same, where the compatibility is already known."""
        garments = np.full((len(compatibility), len(ROLES)), EMPTY)
        for role, piece in zip(self.kind, pieces, strict=True):
            garments[:, role] = piece
        return Outfits(garments, self.mean_preference(*pieces), compatibility)

    def pieces(self, outfits: Outfits) -> Positions:
        """The garments of outfits of this kind: (pieces, outfits)."""
        return outfits.garments[:, self.kind].T

    def swaps(self, outfit: Positions, piece: int) -> Outfits:
        """Every feasible outfit that keeps all but one piece of `outfit`, which is (pieces,)."""
        pieces = list(np.reshape(outfit, (-1, 1)))
        pieces[piece] = self.choices[piece]
        pieces[piece] = pieces[piece][self.feasible(*pieces)]
        return self.outfits(*pieces)

    def around(self, garment: int) -> Outfits:
        """Every feasible outfit of two pieces that has this garment."""
        return self.swaps(np.full(2, garment), int(self.garments.role[garment] == self.kind[0]))


class Search(Protocol):
    def __call__(self, query: Query, focus: Scores | None = None) -> Outfits:
        """A query's front. With `focus`, only its best under these two weights is needed."""
