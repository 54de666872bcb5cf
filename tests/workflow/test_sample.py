"""A shop with more rows than `data.training_rows` trains on some shoppers, and serves all."""

import pandas as pd
import pytest

from moor.data.sample import sampled_shoppers, write_sample
from moor.data.tables import Tables
from moor.preference.scorer import load
from moor.recommender import Recommender
from tests.toy import toy_shop
from tests.workflow.shops import Shop


@pytest.fixture
def stored(tmp_path):
    toy_shop()[0].save(tmp_path)
    return Tables.load(tmp_path), tmp_path / "interactions.parquet"


def test_the_sample_is_the_most_of_the_first_shoppers_that_fit(stored):
    tables, file = stored
    sizes = tables.counts("train").getnnz(axis=1)
    for limit, count in (1, 1), (sizes[:7].sum(), 7), (sizes[:7].sum() - 1, 6):
        assert sampled_shoppers(file, limit).to_pylist() == list(tables.user_ids[:count])
    assert sampled_shoppers(file, sizes.sum()) is None  # held-out rows do not count
    assert sampled_shoppers(file, None) is None


def test_a_sample_keeps_all_rows_of_its_shoppers_and_of_guests(stored, tmp_path):
    tables, file = stored
    rows = tables.interactions
    rows.loc[rows.index[::9], "user_id"] = None
    rows.to_parquet(file, index=False)
    shoppers = sampled_shoppers(file, 50)
    write_sample(file, shoppers, tmp_path / "sample.parquet")
    kept = rows[rows["user_id"].isna() | rows["user_id"].isin(shoppers.to_pylist())]
    assert 0 < kept["user_id"].count() < rows["user_id"].count()
    written = pd.read_parquet(tmp_path / "sample.parquet")
    pd.testing.assert_frame_equal(written, kept.reset_index(drop=True))


@pytest.mark.parametrize("refit", ["true", "false"])
def test_every_shopper_is_served_with_all_that_they_own(tmp_path, refit):
    shop = Shop.fresh(tmp_path / "checkout")
    shop.run("recommend", "--config", f"data={{training_rows: 40, refit: {refit}}}")
    assert 2 < len(load(shop.results / "work/models/preference/hgup").user_ids) < 8
    bought = pd.read_csv(shop.path / "shop/interactions.csv").groupby("user_id")["item_id"]
    served = Recommender.load(shop.results)
    assert {user: set(served.history(user)) for user in served.users} == bought.agg(set).to_dict()
    assert shop.lists()["user_id"].nunique() == 12
