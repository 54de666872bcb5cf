"""Each view on a fully built shop. What it shows is checked against the library."""

import io

import pandas as pd
import pyarrow as pa
import pytest
from PIL import Image

from dashboard import board, controls
from moor.data.photos import Photos
from moor.serving.filters import Filters
from tests.dashboard.pages import (
    PAGES,
    found,
    notices,
    page_name,
    pairs,
    run,
    shown_outfits,
    shown_tiles,
    visit,
)

pytestmark = pytest.mark.usefixtures("toy")


def charts(app):
    """The data of each chart, a frame per layer that has its own."""
    protos = [chart.proto for chart in app.get("vega_lite_chart")]
    return [
        [pa.ipc.open_stream(layer.data.data).read_pandas() for layer in proto.datasets]
        for proto in protos
    ]


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_every_page_opens_from_its_link_and_calls_the_demo_generated(page):
    app = visit(**page)
    assert app.query_params == page
    assert all(app.session_state[key] == name for key, name in page.items())
    assert any("Generated" in text.value for text in app.markdown)
    assert not app.code


def test_a_link_gives_the_shoppers_list_and_history(recommender, users):
    user = users[3]
    app = visit(shopper=user, balance="0.9")
    assert shown_outfits(app) == pairs(recommender.recommend(user, balance=0.9))
    (strip,) = (block.value for block in app.html if 'class="moor-thumbnails"' in block.value)
    assert all(f'data-id="{item}"' in strip for item in recommender.history(user)[:17])


def test_the_controls_write_the_link(recommender, users):
    app = visit()
    run(app.button(key="previous").click())
    assert app.query_params["shopper"] == users[-1]
    run(app.selectbox(key="shopper").select(users[4]))
    run(app.button(key="next").click())
    run(app.slider(key="balance").set_value(0.0))
    user = users[5]
    assert app.query_params == {
        "view": "shopper",
        "results": "demo",
        "shopper": user,
        "balance": "0.0",
    }
    assert shown_outfits(app) == pairs(recommender.recommend(user, balance=0))
    run(app.segmented_control(key="view").set_value("compare"))
    assert (app.query_params["view"], app.selectbox(key="shopper").value) == ("compare", user)


def test_a_long_list_of_shoppers_is_offered_in_parts(recommender, users, monkeypatch):
    monkeypatch.setattr(controls, "LISTED_SHOPPERS", 4)
    app = visit(shopper=users[7])
    assert app.selectbox(key="shopper").options == users[4:8]
    run(app.button(key="next").click())
    assert app.selectbox(key="shopper").value == users[8]


@pytest.mark.parametrize("balance", ["nan", "7", "-1", "high", ""])
def test_a_bad_link_falls_back_and_says_so(recommender, users, balance):
    app = visit(shopper="nobody", balance=balance, view="nowhere")
    assert 'There is no shopper "nobody"' in notices(app)
    assert shown_outfits(app) == pairs(recommender.recommend(users[0]))


def test_filters_reach_the_search_and_the_download(recommender, users, monkeypatch):
    files = []
    monkeypatch.setattr(board.st, "download_button", lambda _, data, *a, **k: files.append(data))
    user, app = users[0], visit()
    plain = recommender.recommend(user)
    top, price = plain["top_id"].iloc[0], float(plain["price"].median())
    app.number_input(key="price:demo").set_value(price)
    app.segmented_control(key="new:demo").set_value(2)
    category = recommender.items.at[top, "category"]
    run(app.multiselect(key="Categories:demo").select(category))
    expected = pairs(
        recommender.recommend(user, filters=Filters(category, max_price=price, min_new=2))
    )
    assert shown_outfits(app) == expected != pairs(plain)
    assert pairs(pd.read_csv(io.BytesIO(files[-1]()), dtype=str)) == expected


def test_an_impossible_filter_gives_its_reason():
    app = run(visit().number_input(key="price:demo").set_value(0.01))
    assert not shown_outfits(app)
    assert "costs 0.01 or less" in notices(app)


def test_one_shopper_reads_only_the_photos_shown(recommender, monkeypatch):
    read, many = set(), Photos.many

    def spy(photos, digests):
        read.update(digests)
        return many(photos, digests)

    monkeypatch.setattr(Photos, "many", spy)
    shown = set(found(visit(), 'data-id="(.*?)"'))
    assert read == set(recommender.items.loc[list(shown), "photo"])
    assert len(read) < len(recommender.items)


def test_compare_draws_the_four_lists_and_both_fronts(recommender, users):
    user = users[2]
    drawn = charts(visit(view="compare", shopper=user))
    for layers, outfits in zip(drawn[:4], recommender.compare(user, k=5).values(), strict=True):
        assert [pairs(layer) for layer in layers if "top_id" in layer] == [pairs(outfits)]
    (both,) = drawn[4]
    for method, rows in both.groupby("method"):
        assert pairs(rows) == pairs(recommender.front(user, method=method.lower()))
    assert both["method"].nunique() == 2


def test_a_picked_garment_is_completed_with_and_without_a_shopper(recommender, users):
    app = visit(view="style")
    item = shown_tiles(app)[5]
    run(app.button(key="choose-5").click())
    assert app.query_params["garment"] == item
    assert shown_outfits(app) == pairs(recommender.complete(item))
    run(app.toggle(key="personal").set_value(True))
    assert shown_outfits(app) == pairs(recommender.complete(item, users[0]))


def test_likes_give_a_list_of_ones_own(recommender):
    app = visit(view="style", start="likes")
    tiles = shown_tiles(app)
    for slot in (0, 1, 2, 1):  # a second click takes a like back
        run(app.button(key=f"choose-{slot}").click())
    you = recommender.new_shopper([tiles[0], tiles[2]])
    assert shown_outfits(app) == pairs(recommender.recommend(you))
    assert not shown_outfits(run(app.button(key="forget").click()))


def huge_photo():
    file = io.BytesIO()
    Image.new("1", (12_000, 12_000)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"not a photo", "damaged"), (b"", "damaged"), (huge_photo(), "more pixels than the limit")],
    ids=["text", "empty", "huge"],
)
def test_a_bad_upload_names_its_fault(content, cause):
    app = visit(view="style", start="photo")
    run(app.file_uploader[0].upload("shirt.png", content))
    assert cause in notices(app)
    assert not shown_outfits(app)


def test_the_catalogue_is_searched_by_words_and_role(recommender):
    items, app = recommender.items, visit(view="data")
    assert shown_tiles(app) == list(items.index[:24])
    run(app.segmented_control(key="role").set_value("bottom"))
    assert shown_tiles(app) == list(items.index[items["role"] == "bottom"][:24])
    item = items[items["role"] == "bottom"].iloc[-1]
    run(app.text_input(key="search").set_value(f" {item['colour'].upper()}  {item.name}"))
    assert shown_tiles(app) == [item.name]
    run(app.text_input(key="search").set_value(".*("))
    assert 'No garment matches ".*("' in notices(app)


def test_harmony_examples_are_of_their_type(recommender):
    types = recommender.tables.outfits.groupby(["top_id", "bottom_id"])["harmony"].first()
    cards = [card for card in visit(view="data", part="harmony").card if card.html]
    assert len(cards) == types.nunique()
    for card in cards:
        assert set(types[shown_outfits(card)]) == {card.label}


def test_results_chart_the_chosen_protocols_rows(toy_results):
    table = pd.read_csv(toy_results / "tables/ablation.csv")
    app = visit(view="results", study="ablations")
    run(app.selectbox(key="ablation:K").select(5))
    (drawn,) = charts(app)[0]
    rows = table.loc[table["K"] == 5, ["model", "AvgOutfit", "AvgOutfit_low", "AvgOutfit_high"]]
    assert drawn[["model", "value", "low", "high"]].to_numpy().tolist() == rows.to_numpy().tolist()


def test_the_papers_figures_stand_apart():
    app = visit(view="results", study="paper")
    assert "From other data" in notices(app)
    assert len(app.table) == 4
    assert not charts(app)
