"""A trained model fitted to a changed shop."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import save_file

from moor.data.sample import EVERYONE
from moor.errors import MoorError
from moor.features.store import Features
from moor.preference.place import place
from moor.preference.scorer import load
from moor.preference.storage import CSR, FILE
from moor.preference.train import train
from tests.toy import STYLES, whole_shop
from workflow.placing import place_model

SHOP, FEATURES = whole_shop()
SHOP = SHOP.all_as_training()
NEW = np.arange(len(SHOP.items)) % 8 == 0
STYLE = SHOP.item_ids.astype(int).to_numpy() // 2 % STYLES
TASTE = SHOP.user_ids.str[1:].astype(int).to_numpy() % STYLES
LATE = ["u0", "u1", "u2", "u3"]


def part(garments, without=()):
    """The shop with only these garments, in this order, and without some shoppers."""
    items, rows = SHOP.items.iloc[garments].reset_index(drop=True), SHOP.interactions
    rows = rows[rows["item_id"].isin(items["item_id"]) & ~rows["user_id"].isin(without)]
    arrays = {k: v[garments] for k, v in vars(FEATURES).items() if isinstance(v, np.ndarray)}
    return replace(SHOP, items=items, interactions=rows), Features(**arrays)


BEFORE = part(np.flatnonzero(~NEW), LATE)
UNSOLD = replace(SHOP, interactions=BEFORE[0].interactions)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    train("hgup", *BEFORE, {"epochs": 4}, 0, folder / "out", folder / "state")
    return folder / "out"


def scores(folder):
    model = load(folder)
    raw = model.raw_scores(np.arange(len(model.user_ids)))
    return pd.DataFrame(raw, list(model.user_ids), list(model.item_ids))


def test_an_unchanged_shop_in_another_order_keeps_its_scores(trained, tmp_path):
    place(trained, *part(np.flatnonzero(~NEW)[::-1], LATE), tmp_path)
    expected = scores(trained)
    pd.testing.assert_frame_equal(scores(tmp_path)[expected.columns], expected, atol=1e-3)
    assert (tmp_path / "fit.json").read_bytes() == (trained / "fit.json").read_bytes()


def test_a_large_shops_rows_as_categories_give_the_same_model(trained, tmp_path):
    rows = SHOP.interactions.copy()
    rows.loc[rows.index[::9], "user_id"] = None  # guests
    rows.loc[rows.index[::5], "split"] = "test"
    UNSOLD.save(tmp_path)
    rows.to_parquet(tmp_path / EVERYONE, index=False, row_group_size=50)
    FEATURES.save(tmp_path)
    place_model("preference", trained, tmp_path, tmp_path, tmp_path / "large")
    place(trained, replace(SHOP, interactions=rows), FEATURES, tmp_path / "plain")
    pd.testing.assert_frame_equal(scores(tmp_path / "large"), scores(tmp_path / "plain"), atol=1e-5)


def test_new_shoppers_get_their_style_and_withdrawn_garments_go(trained, tmp_path):
    tables, features = part(np.arange(20, len(SHOP.items)))
    place(trained, tables, features, tmp_path)
    model = load(tmp_path)
    assert (model.item_ids, model.user_ids) == (tuple(tables.item_ids), tuple(tables.user_ids))
    assert (model.history != tables.counts("train")).nnz == 0
    for user in tables.user_ids.get_indexer(LATE):
        new = np.where(model.history[user].toarray()[0], 0, model.taste(user))
        assert set(STYLE[20:][np.argsort(-new)[:5]]) == {TASTE[user]}


def test_unsold_new_garments_are_shown_to_their_style_through_repeated_updates(trained, tmp_path):
    place(trained, UNSOLD, FEATURES, tmp_path / "once")
    place(tmp_path / "once", UNSOLD, FEATURES, tmp_path / "twice")
    found = scores(tmp_path / "twice")
    pd.testing.assert_frame_equal(found, scores(tmp_path / "once"), atol=1e-3)
    tastes = found.index.str[1:].astype(int).to_numpy() % STYLES
    assert (STYLE[NEW][found.to_numpy()[:, NEW].argmax(1)] == tastes).mean() > 0.9
    visitors = load(tmp_path / "twice").taste(None)
    assert 0.25 < (visitors[~NEW] < np.median(visitors[NEW])).mean() < 0.75


def test_what_guests_buy_today_rises_for_everyone(trained, tmp_path):
    tables, features = BEFORE
    rows, garment = tables.interactions, int(load(trained).shop.argmin())
    sale = rows.nlargest(1, "time").assign(user_id=None, item_id=tables.item_ids[garment], count=99)
    place(trained, replace(tables, interactions=pd.concat([rows, sale])), features, tmp_path)
    assert load(tmp_path).taste(None).argmax() == garment
    assert set((scores(tmp_path) - scores(trained)).to_numpy().argmax(1)) == {garment}


def test_a_model_of_format_1_takes_its_ids_from_its_tables(trained, tmp_path):
    model = load(trained)
    arrays = dict(vars(model.factors))
    for name in "history", "term":
        arrays |= {f"{name}.{part}": getattr(getattr(model, name), part) for part in CSR}
    save_file(arrays, tmp_path / FILE)
    for wrong in None, SHOP:
        with pytest.raises(MoorError, match="tables it was trained on"):
            place(tmp_path, SHOP, FEATURES, tmp_path / "out", wrong)
    place(tmp_path, SHOP, FEATURES, tmp_path / "out", BEFORE[0])
    assert (STYLE[scores(tmp_path / "out").to_numpy().argmax(1)] == TASTE).mean() > 0.9
    assert load(tmp_path / "out").lift == 0


def test_a_wholly_new_catalogue_is_refused(trained, tmp_path):
    with pytest.raises(MoorError, match="none of these garments"):
        place(trained, *part(np.flatnonzero(NEW)), tmp_path)


def test_placing_imports_nothing_heavy():
    code = "import sys, moor.preference.place; assert not {'torch', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
