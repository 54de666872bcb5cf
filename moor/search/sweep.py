"""The compiled branch and bound.

Each pair is looked at from its more preferred garment, the leader. So twice a leader's preference
bounds the summed preference of all its pairs, and the index bounds their compatibility. Whatever
the front so far dominates is skipped: the whole leader, a cluster of its partners, or one partner.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from moor.arrays import Mask, Positions, Scores
from moor.compiling import compiled
from moor.search.index import Index
from moor.search.stairs import Stairs, dot, insert, new_stairs, to_beat

STAIRS = 512  # a longer front is left to the dense search, which sorts instead of inserting


class Slots(NamedTuple):
    """A query in the index's order."""

    preference: NDArray[np.float32]  # (slots,); -inf where a garment is not allowed
    group: NDArray[np.int16]  # (slots,)
    pairable: Mask  # (leader is a first piece, leader's group, partner's group)
    ceiling: NDArray[np.float32]  # (leader's group, clusters): the best partner's preference
    reach: NDArray[np.float32]  # (leader's group, leader's cluster): its partners' best ceiling
    price: Scores  # by position
    budget: float


@compiled
def sweep(
    index: Index,
    preference: NDArray[np.float32],
    allowed: Mask,
    group: NDArray[np.int16],
    pairable: Mask,
    price: Scores,
    budget: float,
    allowance: int,
) -> tuple[Positions, Mask]:
    """The pairs on the front, as positions, and the leaders whose pairs were left unsearched.

    Leaders are left only after `allowance` pairs have been tried, or when the stairs are full.
    """
    slots, favourites = _arrange(index, preference, allowed, group, pairable, price, budget)
    stairs = new_stairs(STAIRS, 2)  # of the slots of a leader and a partner
    left = np.zeros(len(preference), np.bool_)
    ranking = np.argsort(-slots.preference[favourites], kind="mergesort")
    # Each cluster's favourite leads first, which gives a front that rules out most other leaders.
    for first in (True, False):
        for cluster in ranking:
            favourite = favourites[cluster]
            start, stop = index.starts[cluster], index.starts[cluster + 1]
            if first:
                start, stop = favourite, favourite + 1
            floor, last = _total_to_beat(stairs, index.peak[cluster]), -1
            for leader in range(start, stop):
                own = np.float64(slots.preference[leader])
                total = own + min(own, slots.reach[slots.group[leader], cluster])
                if total <= floor or (leader == favourite) != first:
                    continue
                if last >= 0 and _same(index, slots, leader, last):
                    continue
                bar = to_beat(stairs, total)
                if index.best[leader] <= bar:
                    continue
                if allowance > 0 and stairs.size[0] < STAIRS:
                    allowance -= _lead(index, slots, stairs, cluster, leader, bar)
                    if stairs.size[0] < STAIRS:  # or else it stopped short
                        last = leader
                        continue
                left[index.order[leader]] = True
    found = stairs.outfit[1 : stairs.size[0] - 1]
    return index.order[found.ravel()].reshape(found.shape), left


@compiled
def _arrange(
    index: Index,
    preference: NDArray[np.float32],
    allowed: Mask,
    group: NDArray[np.int16],
    pairable: Mask,
    price: Scores,
    budget: float,
) -> tuple[Slots, Positions]:
    """The query by slot, and the slot of each cluster's most preferred garment."""
    clusters, groups = len(index.is_first), len(pairable)
    slots = Slots(
        np.empty_like(preference),
        np.empty_like(group),
        np.stack((pairable.T, pairable)),
        np.full((groups, clusters), -np.inf, np.float32),
        np.full((groups, clusters), -np.inf, np.float32),
        price,
        budget,
    )
    # Passes without a branch, since each load from the catalogue's order may miss the cache.
    order, scores, codes = index.order, slots.preference, slots.group
    offered = np.where(allowed, preference, np.float32(-np.inf))
    for slot in range(len(order)):
        scores[slot], codes[slot] = offered[np.uint64(order[slot])], group[np.uint64(order[slot])]
    favourites, highest = index.starts[:-1].copy(), np.empty(groups, np.float32)
    for cluster in range(clusters):
        highest[:], record = -np.inf, np.float32(-np.inf)
        for slot in range(np.uint64(index.starts[cluster]), np.uint64(index.starts[cluster + 1])):
            score, code = scores[slot], np.uint64(codes[slot])
            if score > highest[code]:
                highest[code] = score
                if score > record:
                    favourites[cluster], record = slot, score
        for partner in range(groups):
            for leader in range(groups):
                if slots.pairable[1 - index.is_first[cluster], leader, partner]:
                    ceiling = max(slots.ceiling[leader, cluster], highest[partner])
                    slots.ceiling[leader, cluster] = ceiling
    previous = 0, 0
    for cluster in range(clusters):
        low, high = index.partners[cluster]
        # A segment's first pieces all have the same partners.
        if (low, high) == previous and low < high:
            slots.reach[:, cluster] = slots.reach[:, cluster - 1]
        elif low < high:
            for leader in range(groups):
                slots.reach[leader, cluster] = slots.ceiling[leader, low:high].max()
        previous = low, high
    return slots, favourites


@compiled
def _lead(
    index: Index, slots: Slots, stairs: Stairs, cluster: int, leader: int, floor: float
) -> int:
    """Offer the front a leader's pairs with partners preferred no more, and count the tries.

    None of them can join it with a compatibility of `floor` or less.
    """
    low, high = index.partners[cluster]
    row = index.offsets[cluster] + (leader - index.starts[cluster]) * (high - low) - low
    group, own = slots.group[leader], np.float64(slots.preference[leader])
    price, limited = slots.price[index.order[leader]], slots.budget < np.inf
    pairable = slots.pairable[int(index.is_first[cluster]), group]
    tries = 0
    for theirs in range(low, high):
        bound = index.bounds[row + theirs]
        if bound <= floor:
            continue
        needed = _total_to_beat(stairs, bound)
        highest = own + min(own, slots.ceiling[group, theirs])
        if highest <= needed:
            continue
        lowest_bar = to_beat(stairs, highest)
        for partner in range(index.starts[theirs], index.starts[theirs + 1]):
            total = own + slots.preference[partner]
            # One branch for all three, since the processor cannot predict any of them.
            if (total <= needed) | (total > 2 * own) | (index.best[partner] <= lowest_bar):
                continue
            if not pairable[slots.group[partner]]:
                continue
            tries += 1
            if limited and price + slots.price[index.order[partner]] > slots.budget:
                continue
            bar = to_beat(stairs, total)
            if index.best[partner] <= bar:
                continue
            compatibility = dot(index.members, leader, partner)
            if compatibility > bar:
                step = insert(stairs, total, compatibility)
                stairs.outfit[step, 0], stairs.outfit[step, 1] = leader, partner
                if stairs.size[0] == STAIRS:
                    return tries
                needed = _total_to_beat(stairs, bound)
    return tries


@njit(inline="always")
def _same(index: Index, slots: Slots, slot: int, other: int) -> bool:
    """Whether two garments of a cluster make outfits that tie, as those without any data do."""
    if slots.preference[slot] != slots.preference[other] or slots.group[slot] != slots.group[other]:
        return False
    differences = 0
    for axis in range(index.members.shape[1]):
        differences += index.members[slot, axis] != index.members[other, axis]
    return differences == 0 and slots.budget == np.inf


@njit(inline="always")
def _total_to_beat(stairs: Stairs, compatibility: float) -> float:
    """The highest total among the steps that are at least this compatible."""
    below = 0
    for step in range(stairs.size[0]):
        below += stairs.compatibility[step] < compatibility
    return stairs.total[below]
