"""One shopper: their history, their front and their list."""

import streamlit as st

from dashboard import board, cards, controls
from dashboard.shop import Shop

HISTORY = 17  # with the count of the rest, three rows


def show(shop: Shop) -> None:
    if not shop.serves_shoppers():
        return
    recommender = shop.recommender
    who, scale, tools = st.columns([30, 44, 26], gap="medium", vertical_alignment="bottom")
    with who:
        user = controls.shopper(shop)
    shopper = recommender.shopper(user)
    with scale:
        balance = controls.balance(shop)
    with tools.container(
        horizontal=True, horizontal_alignment="right", vertical_alignment="center", gap="xsmall"
    ):
        filters = controls.filters(shop)
        listed = recommender.recommend(shopper, recommender.settings.k, balance, filters)
        board.download(shop, listed)

    side, main = st.columns([30, 72], gap="medium")
    with side:
        board.front(shop, shopper, filters, listed)
        st.subheader("Their history", anchor=False)
        cards.thumbnails(recommender, recommender.history(user), HISTORY)
    with main:
        st.subheader("Outfits for this shopper", anchor=False)
        cards.outfits(recommender, listed)
        board.table(listed, "list", "Show ids and exact scores")
