"""What the targets publish. The shared build runs every rule's script for real."""

import json
import shutil

import pandas as pd
import pytest
from PIL import Image

from moor.recommender import Recommender
from tests.checkout import ROOT

OUTFIT = ["top_id", "bottom_id", "preference", "compatibility"]


def test_every_script_ran(built):
    logs = "".join(file.read_text() for file in (built.path / ".snakemake/log").iterdir())
    for script in (ROOT / "workflow/scripts").glob("*.py"):
        assert f"workflow/scripts/{script.name}" in logs


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("dataset", "Training"),
        ("preference", "HGUP"),
        ("preference", "Popularity"),
        ("compatibility", "MMOC"),
        ("search", "SPEA2"),
        ("outfits", "MOOR (default)"),
        ("ablation", "Preference only"),
        ("curves", "HGUP"),
    ],
)
def test_the_tables_name_their_rows(toy_results, table, row):
    assert row in set(pd.read_csv(toy_results / f"tables/{table}.csv")["model"])


def test_figures_and_manifest(toy_results):
    assert len(list(toy_results.glob("figures/*.png"))) == 5
    manifest = json.loads((toy_results / "manifest.json").read_text())
    assert (manifest["format"], manifest["seed"], manifest["settings"]["dataset"]) == (1, 0, "demo")
    assert {"items.csv", "outfits.csv"} <= manifest["inputs"].keys()
    assert manifest["packages"]["pandas"] == pd.__version__


def test_moved_results_serve_the_saved_fronts_and_lists(toy_results, tmp_path):
    skip = shutil.ignore_patterns("work")
    moved = shutil.copytree(toy_results, tmp_path / "moved", symlinks=True, ignore=skip)
    recommender = Recommender.load(moved)
    for name, ask in (("fronts", recommender.front), ("recommendations", recommender.recommend)):
        saved = pd.read_parquet(moved / f"{name}.parquet").groupby("user_id")
        assert set(saved.groups) == set(recommender.users)
        for user, rows in saved:
            assert rows[OUTFIT].to_numpy().tolist() == ask(user)[OUTFIT].to_numpy().tolist()


def test_a_changed_shop_encodes_only_what_changed_and_refits_on_everything(checkout):
    shop = shutil.copytree(checkout.results / "work/shop", checkout.path / "shop")
    items = pd.read_csv(shop / "items.csv", dtype=str)
    Image.new("RGB", (60, 80), "teal").save(shop / items["image"][0])
    Image.new("RGB", (60, 80), "gold").save(shop / "new.png")
    added = items[:1].assign(item_id="0999", title="Golden thing", image="new.png")
    pd.concat([items, added]).to_csv(shop / "items.csv", index=False)

    config = ("dataset=csv", "source=shop", "results=results/demo", "data={refit: true}")
    assert "Encoding 2 photos and 1 texts" in checkout.run("recommend", "--config", *config)

    recommender = Recommender.load(checkout.results)
    assert "0999" in recommender.items.index
    chosen = pd.read_parquet(checkout.results / "data/interactions.parquet")
    assert set(chosen["split"]) == {"train", "valid", "test"}
    for user, rows in chosen.groupby("user_id"):
        assert set(recommender.history(user)) == set(rows["item_id"])
    assert not (checkout.results / "tables/search.csv").exists(), "it was of the old shop"


def test_without_shoppers_the_compatibility_half_builds(checkout):
    checkout.run("recommend", "--config", "data={demo: {shoppers: 0}}")
    recommender = Recommender.load(checkout.results)
    assert len(recommender.complete(recommender.items.index[0], k=3)) == 3
    assert not (checkout.results / "fronts.parquet").exists()
    notes = pd.read_csv(checkout.results / "tables/preference.csv")["note"]
    assert notes.str.contains("no shoppers").all()
