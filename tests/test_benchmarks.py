"""The quick benchmarks still run, and their two sides compute the same thing. Nothing is timed."""

import pandas as pd

from benchmarks.ranking import ranking
from benchmarks.scale import usage
from benchmarks.shops import hm_shop, outfit_shop
from benchmarks.training import hgup_step
from moor.data.read import read_source
from moor.data.settings import DataSettings
from moor.results.release import Release


def test_our_ranking_equals_implicits(toy_results):
    (row,) = ranking(Release.open(toy_results))
    assert row.note.startswith("100.0%")


def test_a_step_runs_on_stock_layers_too(toy_results):
    (row,) = hgup_step(Release.open(toy_results))
    assert row.note.startswith("72 garments")


def test_every_job_reports_its_memory(toy_results):
    jobs = usage(toy_results)
    assert len(jobs) > 20
    assert jobs["GB"].gt(0.01).all()


def test_the_generated_shops_have_their_sizes_and_can_be_read(tmp_path):
    outfit_shop(tmp_path, 8000, 20, 500, seed=0)
    shop = read_source("csv", tmp_path, DataSettings(), None, 1)
    assert (len(shop.items), shop.worn["user_id"].nunique(), len(shop.pairs)) == (8000, 20, 500)

    hm_shop(tmp_path, 300, 50, 2000, seed=0)
    assert len(pd.read_csv(tmp_path / "transactions_train.csv")) == 2000
    assert len(read_source("hm", tmp_path, DataSettings(), None, 1).pairs) > 100
