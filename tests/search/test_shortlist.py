from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from moor.search import shortlist
from moor.search.shortlist import Shortlist
from tests.search.shops import every_outfit, garments_of, make_query, scores_of, true_front
from tests.search.test_exact import queries

BAND = 0.05


def best_part(query, weights, least):
    front = [point for point in true_front(every_outfit(query).values()) if point[1] >= least]
    best = max((weights @ point for point in front), default=0)
    return [point for point in front if weights @ point >= best - BAND]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    queries(),
    st.sampled_from([0, 0.3, 0.85, 1]),
    st.sampled_from([-np.inf, 0.2]),
    st.sampled_from([3, 12, 1000]),
    st.sampled_from([20, 10_000]),
)
def test_an_answer_is_the_best_part_of_the_true_front(query, balance, least, size, tries):
    weights = np.array([balance, 1 - balance], float)
    narrowed = query.without(np.arange(len(query.allowed)) % 5 == 0)
    with patch.multiple(shortlist, SIZE=size, TRIES=tries):
        found = Shortlist.of(query, 1.0).best(narrowed, weights, BAND, least)
    if found is not None:
        assert scores_of(found) == best_part(narrowed, weights, least)
        assert scores_of(found) == [every_outfit(narrowed)[pair] for pair in garments_of(found)]


def test_a_part_of_the_garments_is_enough_for_taste_and_not_for_compatibility():
    query = make_query(tops=200, bottoms=200)
    with patch.object(shortlist, "SIZE", 80):
        few = Shortlist.of(query, 1.0)
    assert max(map(len, few.rows)) < 80
    weights = np.array([0.9, 0.1])
    assert scores_of(few.best(query, weights, BAND, 0.0)) == best_part(query, weights, 0.0)
    assert few.best(query, weights[::-1], BAND, 0.0) is None
