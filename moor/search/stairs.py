"""The front that a compiled search keeps as it goes, and the score that it offers to it."""

from typing import NamedTuple

import numpy as np
from numba import njit

from moor.arrays import Positions, Scores
from moor.compiling import compiled
from moor.search.fixed_point import UNIT, Vectors


class Stairs(NamedTuple):
    """The front so far, by falling preference and rising compatibility, between two sentinels."""

    total: Scores  # the garments' summed preference
    compatibility: Scores
    outfit: Positions  # (steps, columns): whatever tells the search which outfit a step is
    size: Positions  # (1,)


@compiled
def new_stairs(steps: int, columns: int) -> Stairs:
    total, compatibility = np.full(steps, -np.inf), np.full(steps, np.inf)
    total[0], compatibility[0] = np.inf, -np.inf
    return Stairs(total, compatibility, np.zeros((steps, columns), np.int64), np.full(1, 2))


@compiled
def insert(stairs: Stairs, total: float, compatibility: float) -> int:
    """Put a point that no step dominates in place of those that it dominates. Returns its step."""
    size, start = stairs.size[0], 1
    while stairs.total[start] > total:
        start += 1
    stop = start
    while stairs.compatibility[stop] <= compatibility:
        stop += 1
    shift = start + 1 - stop
    if shift:
        for moved in range(size - stop):
            step = size - 1 - moved if shift > 0 else stop + moved
            move(stairs, step, step + shift)
    stairs.total[start], stairs.compatibility[start] = total, compatibility
    stairs.size[0] += shift
    return start


@njit(inline="always")
def to_beat(stairs: Stairs, total: float) -> float:
    """The highest compatibility among the steps with at least this total."""
    above = 0
    for step in range(stairs.size[0]):  # on a short array, counting beats bisecting
        above += stairs.total[step] >= total
    return stairs.compatibility[above - 1]


@njit(inline="always")
def dot(vectors: Vectors, first: int, second: int) -> float:
    """Two garments' compatibility."""
    total = np.int32(0)
    for axis in range(vectors.shape[1]):
        total = np.int32(total + vectors[first, axis] * vectors[second, axis])
    return total * np.float64(UNIT)


@njit(inline="always")
def move(stairs: Stairs, step: int, to: int) -> None:
    stairs.total[to], stairs.compatibility[to] = stairs.total[step], stairs.compatibility[step]
    for column in range(stairs.outfit.shape[1]):
        stairs.outfit[to, column] = stairs.outfit[step, column]
