"""Every shopper's best new garments, beside implicit's batch `recommend` on the same vectors."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares

from benchmarks.timing import Row, timed
from moor.evaluation.preference import scored
from moor.evaluation.ranking import top_k
from moor.preference.scorer import load
from moor.results import layout
from moor.results.release import Release

K = 10


def ranking(release: Release) -> Iterator[Row]:
    scorer = replace(load(release.path / layout.PREFERENCE), affinities=None)  # the peer has none
    factors, history = scorer.factors, scorer.history
    users, lots = map(np.arange, history.shape)
    peer = AlternatingLeastSquares(num_threads=1)
    peer.user_factors = np.column_stack([factors.shoppers, np.ones(len(users), np.float32)])
    peer.item_factors = np.column_stack([factors.garments, factors.bias])

    def rank() -> list[np.ndarray]:
        lists = []
        for user, scores in scored(scorer, users, len(lots)):
            scores[history.indices[slice(*history.indptr[user : user + 2])]] = -np.inf
            lists.append(scores[top_k(scores, K, lots)])
        return lists

    peer_seconds, (_, theirs) = timed(lambda: peer.recommend(users, history, N=K))
    seconds, ours = timed(rank)
    note = f"{np.isclose(ours, theirs, atol=1e-4).all(1).mean():.1%} of the lists' scores agree"
    yield Row(f"Ranking for {len(users):,} shoppers", "implicit", peer_seconds, seconds, note)
