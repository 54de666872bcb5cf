"""How well HGUP serves shoppers it was not trained on, from five of their likes.

python -m benchmarks.newcomers results/iqon3000_split
"""

import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import typer

from benchmarks.timing import inputs
from moor.data.tables import Tables
from moor.evaluation.intervals import interval, mean_interval
from moor.evaluation.ranking import top_k
from moor.preference.scorer import Scorer, load
from moor.preference.train import train
from moor.results.release import Release

LEFT_OUT = 0.25
LIKES = 5
DRAWS = 10  # sets of likes per shopper
K = 10


def main(results: Path, split: str = "test") -> None:
    """Retrain without a quarter of the shoppers, then print their HR@10 beside Popularity's."""
    release = Release.open(results)
    (tables, features), seed = inputs(release), release.settings("seed")
    left_out = np.flatnonzero(np.random.default_rng(seed).random(len(tables.user_ids)) < LEFT_OUT)
    rest, scorers = without(tables, tables.user_ids[left_out]), []
    for model, settings in ("hgup", release.settings("preference")), ("popularity", {}):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            train(model, rest, features, settings, seed, folder, folder / "checkpoint")
            scorers.append(load(folder))
    print(compare(scorers, tables, left_out, split, seed).round(4).to_string(index=False))


def without(tables: Tables, shoppers: pd.Index) -> Tables:
    outfits, interactions = (
        rows[~rows["user_id"].isin(shoppers)] for rows in (tables.outfits, tables.interactions)
    )
    return replace(tables, outfits=outfits, interactions=interactions)


def compare(
    scorers: list[Scorer], tables: Tables, shoppers: np.ndarray, split: str, seed: int
) -> pd.DataFrame:
    """Likes come from a shopper's training rows, and are left out of their list."""
    rng = np.random.default_rng(seed)
    history, held_out = tables.counts("train"), tables.counts(split)
    lots, hit_rates = rng.permutation(len(tables.items)), defaultdict(list)
    for shopper in shoppers[history.getnnz(axis=1)[shoppers] >= LIKES]:
        owned = history[shopper].indices
        new = np.setdiff1d(held_out[shopper].indices, owned)
        lists = np.empty((DRAWS, len(scorers), K), int)
        for draw in lists:
            liked = rng.choice(owned, LIKES, replace=False)
            for listed, scorer in zip(draw, scorers, strict=True):
                scores = scorer.newcomer(liked)
                scores[liked] = -1
                listed[:] = top_k(scores, K, lots)
        for name, answers in (f"new {split} garments", new), ("any of theirs", np.r_[new, owned]):
            if len(answers):
                hit_rates[name].append(np.isin(lists, answers).any(2).mean(0))
    return pd.DataFrame(summary(name, np.array(rates)) for name, rates in hit_rates.items())


def summary(answers: str, rates: np.ndarray) -> dict[str, object]:
    ours, popular = rates.T
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = interval("ratio", lambda rows: ours[rows].sum() / popular[rows].sum(), len(ours))
    hit_rates = mean_interval("HGUP", ours) | mean_interval("Popularity", popular)
    return {"answers": answers, "shoppers": len(ours), **hit_rates, **ratio}


if __name__ == "__main__":
    typer.run(main)
