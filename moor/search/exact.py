"""The exact front of two pieces, over the whole catalogue."""

import numpy as np

from moor.arrays import Mask
from moor.search.dense import dense_front
from moor.search.index import Index
from moor.search.outfits import Outfits
from moor.search.query import Query

# A matrix product scores a pair several times faster than the sweep does. Past this share of all
# pairs the bounds are not helping, and the rest is scored densely.
SWEPT_SHARE = 1 / 32


def exact_front(index: Index, query: Query) -> Outfits:
    """The feasible outfits that no other dominates, most preferred first."""
    from moor.search.sweep import sweep  # numba is slow to import

    if query.budget < np.inf:  # the index knows nothing of prices
        query = query.without(~wearable(query))
    is_first, is_second = query.garments.in_role[list(query.kind)]
    firsts, seconds = (np.count_nonzero(query.allowed & side) for side in (is_first, is_second))
    allowance = int(SWEPT_SHARE * firsts * seconds + 2 * (firsts + seconds))
    pairs, left = sweep(
        index,
        query.preference,
        query.allowed,
        query.groups(),
        query.pairable,
        query.garments.price,
        query.budget,
        allowance,
    )
    front = query.outfits(*np.where(is_first[pairs[:, :1]], pairs, pairs[:, ::-1]).T)
    if left.any():
        front = dense_front(query, np.flatnonzero(left & is_first), query.choices[1], front)
        other_firsts = query.without(left).choices[0]
        front = dense_front(query, other_firsts, np.flatnonzero(left & is_second), front)
    return front


def wearable(query: Query) -> Mask:
    """The garments that are in at least one feasible outfit of two pieces."""
    garments, rows = query.garments, np.concatenate(query.choices)
    segment, group, pairable = garments.segment[rows], query.groups(rows), query.pairable
    side = (garments.role[rows] == query.kind[0]) * 1
    price = garments.price[rows] if query.budget < np.inf else np.zeros(len(rows))
    cheapest = np.full((garments.segment.max() + 1, 2, len(pairable)), np.nan)
    np.fmin.at(cheapest, (segment, side, group), price)
    # (segment, side, group, partner's group)
    partners = np.where([pairable.T, pairable], cheapest[:, ::-1, None], np.nan)
    found = np.zeros_like(query.allowed)
    found[rows] = price + np.fmin.reduce(partners, -1)[segment, side, group] <= query.budget
    return found
