"""Compiling the searches ahead of their first use. numba keeps the machine code on disk."""

from math import ceil

import numpy as np

from moor.roles import BOTTOM, SHOES, TOP
from moor.search import fixed_point
from moor.search.bounds import make_index
from moor.search.exact import exact_front
from moor.search.query import Garments, Query
from moor.search.settings import IndexSettings
from moor.search.shortlist import Shortlist
from moor.search.whole import CHEAP, whole_front


def warm_up() -> None:
    """Run each search once, on a random catalogue that is just large enough to be climbed."""
    kind, rng = (TOP, BOTTOM, SHOES), np.random.default_rng(0)
    role = np.repeat(kind, ceil(CHEAP ** (1 / len(kind))) + 1)
    vectors, zeros = fixed_point.snap(rng.random((len(role), 4)) / 2), np.zeros(len(role), np.int64)
    garments = Garments(vectors, role, zeros, zeros, np.ones(len(role)))
    shopper = rng.random(len(role), np.float32), zeros == 0, zeros != 0
    pairs = Query(garments, *shopper)
    exact_front(make_index(vectors, role, zeros, IndexSettings(), 0), pairs)
    Shortlist.of(pairs, 1.0).best(pairs, np.ones(2), 0.0, 0.0)
    whole = Query(garments, *shopper, kind)
    whole_front(whole)
    whole_front(whole.holding(0))
