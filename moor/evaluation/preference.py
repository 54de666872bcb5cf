"""Table 3: how high a preference model ranks each shopper's held-out garments."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from tqdm import tqdm

from moor.arrays import Positions
from moor.data.tables import Tables
from moor.evaluation import pairs
from moor.evaluation.intervals import mean_interval
from moor.evaluation.ranking import list_metrics, top_k

CUTS = (10, 20)
SAMPLED_NEGATIVES = 1000
CELLS = 2**25  # scores made at once; each block of shoppers reads all the garments again
BLOCK = 256  # the most shoppers in one

ALLOWED = "training garments allowed"
NEW = "new garments only"
PRODUCTS = "new products only"
SAMPLED = f"{SAMPLED_NEGATIVES:,} sampled negatives"
PROTOCOLS = (ALLOWED, NEW, PRODUCTS, SAMPLED)
GARMENTS = ("all", "seen in training", "unseen in training")


def evaluate(
    scorer: pairs.PreferenceScorer, tables: Tables, seed: int, split: str = "test"
) -> pd.DataFrame:
    """A row per protocol and kind of held-out garment, with means over the shoppers who have any.

    "Seen" garments were chosen by anyone in the training data. The lists are the same for each
    kind: only the right answers differ.
    """
    history, held_out = tables.counts("train"), tables.counts(split)
    seen = history.getnnz(axis=0) > 0
    kinds = dict(zip(GARMENTS, (np.ones_like(seen), seen, ~seen), strict=True))
    given = pairs.given_negatives(tables, split)
    given_rows = pd.Series(given[:, 0]).groupby(given[:, 0]).indices
    pair_scores = np.zeros((len(given), 2))  # a shopper without training data ties

    hits, wanted = defaultdict(list), defaultdict(list)
    rng = np.random.default_rng(seed)
    lots, products = rng.permutation(len(seen)), tables.codes("product_id")
    protocols = [p for p in PROTOCOLS if p != PRODUCTS or products.max() + 1 < len(products)]
    for user, scores in scored(scorer, np.flatnonzero(held_out.getnnz(axis=1)), len(seen)):
        if user in given_rows:
            pair_scores[given_rows[user]] = scores[given[given_rows[user], 2:]]
        owned, chosen = (m.indices[slice(*m.indptr[user : user + 2])] for m in (history, held_out))
        lists = list(_lists(scores, owned, chosen, lots, rng))
        if PRODUCTS in protocols:
            lists.append((PRODUCTS, *_new_products(scores, owned, chosen, lots, products)))
        for protocol, listed, answers in lists:
            found = _among(listed, answers)
            for kind, counted in kinds.items():
                if counted[answers].any():
                    hits[protocol, kind].append(places := np.zeros(max(CUTS), bool))
                    places[: len(listed)] = found & counted[listed]
                    wanted[protocol, kind].append(counted[answers].sum())

    rows: list[dict[str, Any]] = [
        {"protocol": protocol, "garments": kind}
        | _summary(hits[protocol, kind], wanted[protocol, kind])
        for protocol in protocols
        for kind in GARMENTS
    ]
    if len(given):
        row = {"protocol": pairs.PROTOCOL, "garments": "all", "shoppers": len(given_rows)}
        rows.append(row | pairs.pair_auc(*pair_scores.T))
    return pd.DataFrame(rows)


def scored(
    scorer: pairs.PreferenceScorer, users: Positions, garments: int
) -> Iterator[tuple[int, NDArray[np.float32]]]:
    """Each shopper with their scores of the whole catalogue."""
    size = min(BLOCK, 1 + CELLS // garments)
    for start in tqdm(range(0, len(users), size), desc="Ranking", unit="block"):
        block = users[start : start + size]
        yield from zip(block, scorer.raw_scores(block), strict=True)


def _lists(
    scores: NDArray[np.float32],
    owned: Positions,
    held_out: Positions,
    lots: Positions,
    rng: np.random.Generator,
) -> Iterator[tuple[str, Positions, Positions]]:
    """One shopper's list and right answers under each protocol.

    The lots that break ties, and the negatives, come from the seed and are the same for all models.
    """
    k, new = max(CUTS), held_out[~_among(held_out, owned)]
    listed = top_k(scores, k + len(owned), lots)
    yield ALLOWED, listed[:k], held_out
    yield NEW, listed[~_among(listed, owned)][:k], new

    chosen = np.append(owned, new)
    drawn = rng.choice(len(scores), min(SAMPLED_NEGATIVES + len(chosen), len(scores)), False)
    candidates = np.r_[new, drawn[~_among(drawn, chosen)][:SAMPLED_NEGATIVES]]
    if len(new):
        yield SAMPLED, candidates[top_k(scores[candidates], k, lots[candidates])], new


def _new_products(
    scores: NDArray[np.float32],
    owned: Positions,
    held_out: Positions,
    lots: Positions,
    products: Positions,
) -> tuple[Positions, Positions]:
    """The list and right answers without any colourway of a product that the shopper has."""
    had = np.zeros(len(products), bool)
    had[products[owned]] = True
    had = had[products]
    listed = top_k(scores, max(CUTS) + int(had.sum()), lots)
    return listed[~had[listed]][: max(CUTS)], held_out[~had[held_out]]


def _among(garments: Positions, others: Positions) -> NDArray[np.bool_]:
    """`np.isin` for a few of a large catalogue's positions, on which that is slow."""
    ordered = np.sort(others)
    return ordered.searchsorted(garments) < ordered.searchsorted(garments, "right")


def _summary(hits: list[NDArray[np.bool_]], wanted: list[int]) -> dict[str, float]:
    matrix = np.array(hits, bool).reshape(-1, max(CUTS))
    row: dict[str, float] = {"shoppers": len(matrix)}
    for k in CUTS:
        for name, values in list_metrics(matrix[:, :k], np.array(wanted, int)).items():
            row |= mean_interval(f"{name}@{k}", values)
    return row
