"""The best part of a two-piece front, found among the most preferred garments where that is enough.

A list asks for many fronts, and uses only each one's outfits of nearly the highest utility.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from moor.arrays import Floats, Mask, Positions, Scores
from moor.compiling import compiled
from moor.search import fixed_point
from moor.search.outfits import Outfits
from moor.search.query import Query
from moor.search.stairs import dot, insert, new_stairs, to_beat

SIZE = 1536  # about how many garments are kept for each piece
SAMPLED = 96  # of which this many are seen when the bar is set
TRIES = 2**18  # pairs, past which the full search is the quicker
STAIRS = 128
MARGIN = 1e-9  # covers the rounding of a utility


@dataclass(frozen=True)
class Shortlist:
    """For one query, and for any that allows a part of its outfits."""

    rows: tuple[Positions, Positions]  # for each piece, most preferred first
    bars: Scores  # for each piece, the most preference that a garment which is left out has
    most_compatible: float  # no outfit exceeds it

    @classmethod
    def of(cls, query: Query, most_compatible: float) -> Shortlist:
        rows, bars, step = [], [], max(SIZE // SAMPLED, 1)
        for role in query.kind:
            open_ = query.allowed & query.garments.in_role[role]
            sample, rank = query.preference[::step][open_[::step]], SIZE // step
            bar = np.partition(sample, -rank)[-rank] if len(sample) > rank else -np.inf
            kept = np.flatnonzero(open_ & (query.preference > bar))
            rows.append(kept[np.argsort(-query.preference[kept])])
            bars.append(bar)
        return cls((rows[0], rows[1]), np.array(bars, float), most_compatible)

    def best(self, query: Query, weights: Scores, band: float, least: float) -> Outfits | None:
        """The front's outfits with a compatibility of at least `least` that come within `band` of
        the best of them, under `weights`. None unless it is certain that these are all.
        """
        firsts, seconds = (rows[query.allowed[rows]] for rows in self.rows)
        if not (len(firsts) and len(seconds)):
            return None
        pairs, compatibility, floor = _scan(
            (firsts, seconds),
            (query.groups(firsts), query.groups(seconds)),
            query.pairable,
            query.preference,
            query.garments.vectors,
            query.garments.segment,
            query.garments.price,
            query.budget,
            (weights[0] / 2, weights[1]),
            (least, self.most_compatible),
            band + MARGIN,
            TRIES,
        )
        total = max(self.bars + query.preference[[seconds[0], firsts[0]]])
        if total > -np.inf and weights @ [total / 2, self.most_compatible] >= floor:
            return None
        return query.scored(tuple(pairs.T), compatibility) if len(pairs) else None


@compiled
def _scan(
    rows: tuple[Positions, Positions],
    groups: tuple[NDArray[np.int16], NDArray[np.int16]],
    pairable: Mask,
    preference: Floats,
    vectors: fixed_point.Vectors,
    segment: Positions,
    price: Scores,
    budget: float,
    weights: tuple[float, float],
    limits: tuple[float, float],
    band: float,
    tries: int,
) -> tuple[Positions, Scores, float]:
    """Pairs, their compatibilities and the utility that they had to reach. None if it gave up."""
    stairs, floor, (least, most) = new_stairs(STAIRS, 2), -np.inf, limits
    for row, first in enumerate(rows[0]):
        for column, second in enumerate(rows[1]):
            total = np.float64(preference[first]) + preference[second]
            if weights[0] * total + weights[1] * most < floor:
                break
            tries -= 1
            if tries < 0 or stairs.size[0] == STAIRS:
                return stairs.outfit[:0], stairs.compatibility[:0], floor
            if not pairable[groups[0][row], groups[1][column]]:
                continue
            compatibility = dot(vectors, first, second)
            utility = weights[0] * total + weights[1] * compatibility
            if utility < floor or compatibility < least:
                continue
            if segment[first] != segment[second] or price[first] + price[second] > budget:
                continue
            if compatibility > to_beat(stairs, total):
                step = insert(stairs, total, compatibility)
                stairs.outfit[step, 0], stairs.outfit[step, 1] = first, second
                floor = max(floor, utility - band)
    steps = np.arange(1, stairs.size[0] - 1)
    utilities = weights[0] * stairs.total[steps] + weights[1] * stairs.compatibility[steps]
    steps = steps[utilities >= floor]
    return stairs.outfit[steps], stairs.compatibility[steps], floor
