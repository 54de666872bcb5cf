"""The front of outfits of any size: exact where that is cheap, and otherwise the best found."""

from dataclasses import replace
from math import prod

import numpy as np

from moor.arrays import Positions, Scores
from moor.search.climb import Choices, climb, every_outfit
from moor.search.outfits import Outfits
from moor.search.query import Query

# All in garments tried, per segment. A million take a few milliseconds.
CHEAP = 250_000  # up to this many outfits, all are tried
WORK = 600_000
FOCUSED_WORK = 40_000


def whole_front(query: Query, focus: Scores | None = None) -> Outfits:
    """The front, most preferred first. The same query always gives the same one."""
    segment, fronts = query.garments.segment, []
    for code in np.unique(segment[query.choices[0]]):
        choices = [garments[segment[garments] == code] for garments in query.choices]
        if all(map(len, choices)):
            fronts.append(_segment_front(query, choices, focus))
    return Outfits.join(fronts).front()


def _segment_front(query: Query, garments: list[Positions], focus: Scores | None) -> Outfits:
    sizes = list(map(len, garments))
    rows = np.concatenate([own[np.argsort(-query.preference[own])] for own in garments])
    classes, is_open = query.classes(), query.pairing[1]
    choices = Choices(
        vectors=query.garments.vectors,
        garment=rows,
        starts=np.cumsum([0, *sizes]),
        preference=query.preference[rows].astype(float),
        price=np.nan_to_num(query.garments.price[rows]),
        new=~query.known[rows],
        classes=classes[rows],
        is_open=is_open,
        budget=float(query.budget),
        min_new=query.min_new,
    )
    if prod(sizes) <= max(*sizes, CHEAP if focus is None else FOCUSED_WORK):
        found, exact = every_outfit(choices)
    elif focus is None:
        found, exact = climb(choices, np.zeros(2), WORK), False
    else:
        found, exact = climb(choices, focus, FOCUSED_WORK), False
    pieces = rows[found.T]
    return replace(query.outfits(*pieces), exact=exact)[query.feasible(*pieces)]
