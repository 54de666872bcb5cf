"""The real server, started in another folder, and a real browser."""

import os
import tomllib
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.dashboard import CHROMIUM, IDLE, serve
from moor.data.photos import MAX_PHOTO_BYTES
from tests.checkout import ROOT
from tests.dashboard.pages import pairs

PATIENCE = 180_000  # milliseconds; the first upload loads CLIP
CARDS = """selector => [...document.querySelectorAll(selector + " .moor-outfit")]
    .map(card => [card.dataset.top, card.dataset.bottom])"""


def test_it_listens_on_loopback_only(tmp_path):
    with serve(tmp_path) as (_, server):
        links = server.net_connections()
    assert {link.laddr.ip for link in links if link.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_its_settings_send_no_statistics_and_bound_uploads():
    settings = tomllib.loads((ROOT / "dashboard/.streamlit/config.toml").read_text())
    assert settings["browser"]["gatherUsageStats"] is False
    assert settings["server"]["maxUploadSize"] * 10**6 == MAX_PHOTO_BYTES


def expect_outfits(page, selector, outfits):
    page.wait_for_function(
        f"([selector, pairs]) => String(({CARDS})(selector)) === String(pairs)",
        arg=[selector, [list(pair) for pair in pairs(outfits)]],
    )
    page.wait_for_selector(IDLE)


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="chromium is not installed")
def test_click_slide_and_upload(toy_results, recommender, tmp_path):
    user = recommender.users[1]
    with serve(toy_results.parent) as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_default_timeout(PATIENCE)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{address}/?shopper={user}")
        listed = recommender.recommend(user)
        expect_outfits(page, ".moor-grid", listed)

        # The list's first outfit is drawn last, so no other point covers it.
        page.locator(".st-key-front .mark-symbol path").last.click()
        expect_outfits(page, ".moor-picked", listed[:1])

        page.get_by_role("slider").press("End")
        to_taste = recommender.recommend(user, balance=1)
        assert pairs(to_taste) != pairs(listed)
        expect_outfits(page, ".moor-grid", to_taste)
        assert float(parse_qs(urlsplit(page.url).query)["balance"][0]) == 1
        with page.expect_download() as download:
            page.get_by_text("Download", exact=True).click()
        assert pairs(pd.read_csv(download.value.path(), dtype=str)) == pairs(to_taste)
        page.go_back()
        expect_outfits(page, ".moor-grid", listed)

        page.get_by_text("Style it").click()
        page.get_by_text("From my photo").click()
        with (tmp_path / "large.jpg").open("wb") as large:
            large.truncate(MAX_PHOTO_BYTES + 10**6)
        page.locator("input[type=file]").set_input_files(large.name)
        refusal = page.get_by_text("File must be 50.0MB or smaller")
        assert refusal.bounding_box()["width"] > 100
        photo = recommender.photo(listed["top_id"].iloc[0])
        upload = {"name": "top.jpg", "mimeType": "image/jpeg", "buffer": photo}
        page.locator("input[type=file]").set_input_files(upload)
        look = recommender.complete(recommender.new_garment(photo, "top"))
        expect_outfits(page, ".moor-grid", look)
        expect(page.locator(".moor-outfit").first).to_contain_text("Your top")

    assert not [url for url in requests if not url.startswith((address, "data:", "blob:"))]
