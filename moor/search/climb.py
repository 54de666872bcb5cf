"""The compiled search for outfits of any size.

With unit vectors, a garment's compatibility with the rest of an outfit is one product with their
sum. So the one move here is to keep all pieces but one and try every garment for that one, offering
each result to the front. `every_outfit` makes that move from every combination of the other
pieces. `climb` repeats it from many starts, towards different weightings of the two scores.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moor.arrays import Mask, Positions, Scores
from moor.compiling import compiled
from moor.search.fixed_point import STEPS, Vectors
from moor.search.stairs import Stairs, insert, move, new_stairs

STAIRS = 4096  # a longer front is thinned out
MOVE = 16  # what a move costs before it tries anything, in garments tried
FEWEST_STARTS = 6  # whatever they cost
CLIMBING = 0.6  # the share of the work for climbs; the rest swaps single garments along the front
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly over [0, 1]
PENALTY = 1e3  # per broken limit; far above any difference in the weighted scores


class Choices(NamedTuple):
    """One segment's garments in rows: piece after piece, each by falling preference."""

    vectors: Vectors  # by position
    garment: Positions  # (rows,): the position
    starts: Positions  # (pieces + 1,): each piece's first row
    preference: Scores
    price: Scores
    new: Mask
    classes: NDArray[np.int16]  # with `is_open`, as in `Query.pairing`
    is_open: Mask
    budget: float
    min_new: int


@compiled
def every_outfit(choices: Choices) -> tuple[Positions, bool]:
    """The front as (outfits, pieces) rows, and whether it is whole."""
    starts = choices.starts
    stairs, outfit = new_stairs(STAIRS, len(starts)), starts[:-1].copy()
    largest, piece = np.argmax(np.diff(starts)), 0
    while piece < len(outfit):
        _try_all(choices, stairs, outfit, largest, np.zeros(3), True)
        piece = 0
        while piece < len(outfit):  # count on, as an odometer does
            outfit[piece] += 1
            if piece != largest and outfit[piece] < starts[piece + 1]:
                break
            outfit[piece] = starts[piece]
            piece += 1
    return stairs.outfit[1 : stairs.size[0] - 1, :-1], not stairs.outfit[0, 0]


@compiled
def climb(choices: Choices, focus: Scores, work: int) -> Positions:
    """A front as (outfits, pieces) rows, after trying about `work` garments.

    `focus` is zeros, or the only weights of mean preference and compatibility to climb towards.
    """
    np.random.seed(0)
    starts, pieces = choices.starts, len(choices.starts) - 1
    stairs, outfit = new_stairs(STAIRS, pieces + 1), starts[:-1].copy()
    focused, spent, start = focus.sum() > 0, 0, 0
    while start < FEWEST_STARTS or spent < CLIMBING * work:
        weights = _weights(choices, stairs, focus, start)
        # Every other start keeps part of the best outfit so far for these weights.
        steps = slice(1, stairs.size[0] - 1)
        kept = 0.5 if start % 2 and stairs.size[0] > 2 else 0.0
        if kept:
            merit = weights[0] * stairs.total[steps] + weights[1] * stairs.compatibility[steps]
            outfit[:] = stairs.outfit[1 + np.argmax(merit), :-1]
        for piece in range(pieces):
            if np.random.random() >= kept:
                size, lean = starts[piece + 1] - starts[piece], 1 + start % 3 * 2
                outfit[piece] = starts[piece] + int(size * np.random.random() ** lean)
        piece, settled = np.random.randint(pieces), 0
        for _ in range(8 * pieces):
            before = outfit[piece]
            spent += _try_all(choices, stairs, outfit, piece, weights, False)
            settled = settled + 1 if outfit[piece] == before else 1
            piece = (piece + 1) % pieces
            if settled == pieces:
                break
        start += 1
    spent = int(CLIMBING * work)
    while spent < work and not focused:
        waiting = np.flatnonzero(stairs.outfit[1 : stairs.size[0] - 1, pieces] == 0)
        if not len(waiting):
            break
        step = 1 + waiting[np.random.randint(len(waiting))]
        stairs.outfit[step, pieces] = 1
        chosen = stairs.outfit[step, :-1].copy()
        for piece in range(pieces):
            spent += _try_all(choices, stairs, chosen.copy(), piece, np.zeros(3), True)
    return stairs.outfit[1 : stairs.size[0] - 1, :-1]


@compiled
def _weights(choices: Choices, stairs: Stairs, focus: Scores, start: int) -> Scores:
    """What one climb gives summed preference, summed products and price."""
    pieces, last = len(choices.starts) - 1, stairs.size[0] - 2
    weights = np.array([1 / pieces, 2 / (pieces * (pieces - 1) * STEPS**2), 0.0])
    if focus.sum() > 0:
        weights[:2] *= focus + 1e-6
    else:
        share = (0.0, 1.0, 0.0, 1.0)[start] if start < 4 else start * GOLDEN % 1
        if last > 1:  # spread the weightings over the front as it stands
            weights[0] = 1 / (stairs.total[1] - stairs.total[last])
            weights[1] = 1 / (stairs.compatibility[last] - stairs.compatibility[1])
        weights[0] *= share + 1e-6
        weights[1] *= 1 - share + 1e-6
    weights /= weights[0] * pieces + weights[1] * pieces * (pieces - 1) * STEPS**2 / 2
    if 0 < choices.budget < np.inf and start % 3:  # or the first piece would take all the money
        weights[2] = np.random.random() ** 2 / choices.budget
    return weights


@compiled
def _try_all(
    choices: Choices, stairs: Stairs, outfit: Positions, piece: int, weights: Scores, whole: bool
) -> int:
    """Try garments for one piece, leave the best under `weights` in `outfit`, and count the work.

    Tries stop once no later garment can be the best or, if `whole`, once none can join the front.
    """
    vectors, pieces = choices.vectors, len(outfit)
    rest = np.zeros(vectors.shape[1], np.int16)  # five entries of 2^12 at most
    liked, spent, new, squares = 0.0, 0.0, 0, 0
    for other in range(pieces):
        if other != piece:
            row = outfit[other]
            liked, spent = liked + choices.preference[row], spent + choices.price[row]
            new += choices.new[row]
            vector = vectors[choices.garment[row]]
            for axis in range(len(rest)):
                rest[axis] += vector[axis]
                squares += vector[axis] * vector[axis]
    length = 0
    for axis in range(len(rest)):
        length += rest[axis] * rest[axis]
    among_rest = (length - squares) // 2
    ceiling = among_rest + np.sqrt(length) * STEPS + 1

    best, chosen, step, tries = -np.inf, outfit[piece], 0, MOVE
    for row in range(choices.starts[piece], choices.starts[piece + 1]):
        total = liked + choices.preference[row]
        while stairs.total[step + 1] >= total:
            step += 1
        to_beat = stairs.compatibility[step]
        if ceiling <= to_beat if whole else weights[0] * total + weights[1] * ceiling <= best:
            break
        tries += 1
        garment, product = choices.garment[row], np.int32(0)
        for axis in range(len(rest)):
            product = np.int32(product + vectors[garment, axis] * rest[axis])
        products = float(among_rest + product)
        merit = weights[0] * total + weights[1] * products
        if products <= to_beat and (whole or merit <= best):
            continue
        outfit[piece], price = row, spent + choices.price[row]
        broken = float(max(choices.min_new - new - choices.new[row], 0))
        broken += not choices.is_open[choices.classes[outfit[0]], choices.classes[outfit[1]]]
        if price > choices.budget:
            broken += 0.5 - 0.25 * choices.budget / price
        merit -= weights[2] * price + PENALTY * broken
        if merit > best:
            best, chosen = merit, row
        if not broken and products > to_beat:
            step = _offer(stairs, total, products, outfit)
    outfit[piece] = chosen
    return tries


@compiled
def _offer(stairs: Stairs, total: float, products: float, outfit: Positions) -> int:
    """Insert an outfit, whose last column says that its swaps are untried. Returns its step."""
    if stairs.size[0] == STAIRS:
        kept, gap = 1, (stairs.total[1] - stairs.total[STAIRS - 2]) / (STAIRS // 2)
        for step in range(2, STAIRS):
            if step >= STAIRS - 2 or stairs.total[kept] - stairs.total[step] >= gap:
                kept += 1
                move(stairs, step, kept)
        stairs.size[0], stairs.outfit[0, 0] = kept + 1, 1  # the sentinel records the loss
    step = insert(stairs, total, products)
    for piece in range(len(outfit)):
        stairs.outfit[step, piece] = outfit[piece]
    stairs.outfit[step, len(outfit)] = 0
    return step
