"""The suite that every compatibility model passes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError
from sklearn.metrics import roc_auc_score

from moor import training
from moor.compatibility.models import MODELS
from moor.errors import MoorError, NotApplicable
from moor.features.store import Features
from tests.compatibility.shop import NETWORKS, all_scores, trained, with_outfits
from tests.toy import toy_shop

SHOP = TABLES, FEATURES = toy_shop()
TOPS, BOTTOMS = TABLES.is_top.nonzero()[0], (~TABLES.is_top).nonzero()[0]


@pytest.fixture(scope="module", params=MODELS)
def fitted(request, tmp_path_factory):
    return request.param, trained(request.param, SHOP, tmp_path_factory.mktemp("fit") / "model")


def test_matrix_and_pairs_agree_whatever_else_is_asked(fitted):
    _, scorer = fitted
    matrix = scorer.matrix(TOPS[:5], BOTTOMS[:7])
    alone = [[scorer.pairs([top], [bottom])[0] for bottom in BOTTOMS[:7]] for top in TOPS[:5]]
    assert matrix.dtype == np.float32
    assert matrix.std() > 0
    np.testing.assert_allclose(matrix, alone, atol=1e-4)


def test_empty_requests(fitted):
    _, scorer = fitted
    assert scorer.pairs([], []).shape == (0,)
    assert scorer.matrix([], BOTTOMS[:3]).shape == (0, 3)


def test_test_rows_and_ids_change_nothing(fitted, tmp_path):
    model, scorer = fitted
    outfits = TABLES.outfits.copy()
    test = outfits["split"] == "test"
    outfits.loc[test, "bottom_id"] = outfits.loc[test, "bottom_id"].to_numpy()[::-1]
    for column in ("top_id", "bottom_id", "outfit_id"):
        outfits[column] = outfits[column].str[::-1]
    renamed = replace(TABLES, items=TABLES.items.assign(item_id=TABLES.items["item_id"].str[::-1]))
    other = with_outfits(renamed, outfits)
    again = trained(model, (other, FEATURES), tmp_path / "model")
    np.testing.assert_array_equal(all_scores(again, other), all_scores(scorer, TABLES))


@pytest.mark.parametrize("model", NETWORKS)
@pytest.mark.parametrize("content", [True, False], ids=["content", "ids only"])
def test_learns_what_goes_together_within_a_segment(model, content, tmp_path):
    tables, features = toy_shop(content=content)
    style, segment = tables.codes("colour"), tables.codes("segment")
    blank = replace(tables, items=tables.items.assign(colour="", hue=np.nan))
    blank = replace(blank, outfits=blank.outfits.assign(harmony="Neutral"))
    settings = {"width": 32, "epochs": 15, "patience": 15, "dropout": 0.1}
    scores = all_scores(trained(model, (blank, features), tmp_path / "m", **settings), tables)
    feasible = segment[TOPS, None] == segment[BOTTOMS]
    assert roc_auc_score((style[TOPS, None] == style[BOTTOMS])[feasible], scores[feasible]) > 0.8


@pytest.mark.parametrize("model", NETWORKS)
def test_an_interrupted_run_ends_the_same(model, tmp_path, monkeypatch):
    whole = trained(model, SHOP, tmp_path / "whole")
    descend, calls = training._descend, []

    def fail_in_second_epoch(*arguments):
        calls.append(1)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return descend(*arguments)

    monkeypatch.setattr(training, "_descend", fail_in_second_epoch)
    with pytest.raises(KeyboardInterrupt):
        trained(model, SHOP, tmp_path / "cut")
    resumed = trained(model, SHOP, tmp_path / "cut")
    assert len(calls) == 3
    np.testing.assert_array_equal(all_scores(resumed, TABLES), all_scores(whole, TABLES))


def small_shops():
    outfits, items = TABLES.outfits, TABLES.items
    yield "one shopper", with_outfits(TABLES, outfits[outfits["user_id"] == "u1"]), FEATURES
    stylists = outfits.assign(user_id=pd.Series(pd.NA, outfits.index, "str"))
    yield "no shoppers", with_outfits(TABLES, stylists), FEATURES
    yield "one outfit", with_outfits(TABLES, outfits.head(1)), FEATURES
    bare = items.assign(category="", colour="", hue=np.nan)
    yield "no attributes", replace(TABLES, items=bare), FEATURES
    none = Features.absent(len(items))
    words = {name: getattr(FEATURES, name) for name in ("text", "text_layers", "has_text")}
    yield "no photos", TABLES, replace(none, **words)
    one = np.arange(len(items)) == 3
    photo = {"image": FEATURES.image * one[:, None], "has_image": one}
    photo["image_layers"] = FEATURES.image_layers * one[:, None, None]
    yield "one photo", TABLES, replace(FEATURES, **photo)
    bottom = outfits["bottom_id"].iloc[0]
    kept = (TABLES.is_top | (items["item_id"] == bottom)).to_numpy()
    lone = replace(TABLES, items=items[kept].reset_index(drop=True))
    arrays = {name: v[kept] for name, v in vars(FEATURES).items() if name != "encoder"}
    yield (
        "one bottom",
        with_outfits(lone, outfits[outfits["bottom_id"] == bottom]),
        Features(**arrays),
    )


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("shop", list(small_shops()), ids=lambda shop: shop[0])
def test_small_shops(model, shop, tmp_path):
    _, tables, features = shop
    settings = {"epochs": 1} if model in NETWORKS else {}
    scorer = trained(model, (tables, features), tmp_path / "model", **settings)
    assert np.isfinite(all_scores(scorer, tables)).all()


@pytest.mark.parametrize("model", MODELS)
def test_a_model_without_data_says_why(model, tmp_path):
    shop = with_outfits(TABLES, TABLES.outfits.head(0)), Features.absent(len(TABLES.items))
    with pytest.raises(NotApplicable, match="no training outfits|neither photos nor text"):
        trained(model, shop, tmp_path / "model")


@pytest.mark.parametrize("model", MODELS)
def test_unknown_settings_are_refused(model, tmp_path):
    with pytest.raises(ValidationError, match="widht"):
        trained(model, SHOP, tmp_path / "model", widht=3)


def test_an_unknown_model_is_refused(tmp_path):
    with pytest.raises(MoorError, match="'mmco'.*mmoc"):
        trained("mmco", SHOP, tmp_path / "model")


def test_popularity_counts_distinct_training_pairs(tmp_path):
    rows = TABLES.outfits[TABLES.outfits["split"] == "train"]
    counts = rows.groupby("bottom_id")["top_id"].nunique()
    scorer = trained("popularity", SHOP, tmp_path / "model")
    assert scorer.matrix(TOPS[:1], TABLES.positions(counts.index))[0].tolist() == counts.tolist()


def test_bilstm_scores_are_two_log_probabilities(tmp_path):
    vectors = trained("bilstm", SHOP, tmp_path / "model").vectors
    tops, bottoms = vectors[TOPS], vectors[BOTTOMS]
    down = tops[:, :16] @ bottoms[:, :16].T + tops[:, [32]]
    up = tops[:, 16:32] @ bottoms[:, 16:32].T + bottoms[:, 33]
    np.testing.assert_allclose(np.exp(down).sum(axis=1), 1, atol=1e-4)
    np.testing.assert_allclose(np.exp(up).sum(axis=0), 1, atol=1e-4)
    np.testing.assert_allclose(down + up, tops @ bottoms.T, atol=1e-4)
