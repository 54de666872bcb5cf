"""The seeded sample of shoppers on which searches and lists are measured."""

from collections.abc import Iterator

import numpy as np
from tqdm import tqdm

from moor.errors import NotApplicable
from moor.recommender import Recommender
from moor.search.query import Query


def sample_queries(
    recommender: Recommender, users: list[str], shoppers: int, seed: int
) -> Iterator[tuple[str, Query]]:
    """Up to `shoppers` of `users`, with their default queries; not those who can wear nothing."""
    served = False
    for row in tqdm(np.random.default_rng(seed).permutation(len(users))[:shoppers], unit="shopper"):
        query = recommender.request(users[row]).query()
        if query.wearable().any():
            served = True
            yield users[row], query
    if not served:
        raise NotApplicable("No shopper has a feasible outfit.")
