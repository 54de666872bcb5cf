"""Complete a look from one garment, or get a front of one's own from a few likes."""

import streamlit as st

from dashboard import board, cards, controls, gallery, url
from dashboard.garments import Garment
from dashboard.shop import Shop
from moor.data.photos import MAX_PHOTO_BYTES
from moor.serving.garment import NewGarment

MODES = {"garment": "Start from a garment", "photo": "From my photo", "likes": "From my likes"}
COLUMNS = [30, 72]
LONGEST_TEXT = 300
LIKES_SHOWN = 17


def show(shop: Shop) -> None:
    if not shop.recommender.has_compatibility:
        shop.say_missing("the model of what goes together", "recommend")
        return
    mode = controls.section("start", MODES)
    {"garment": _from_garment, "photo": _from_photo, "likes": _from_likes}[mode](shop)


def _from_garment(shop: Shop) -> None:
    item_id = url.value("garment", shop.recommender.items.index, "garment")
    side, main = st.columns(COLUMNS, gap="medium")
    with side:
        st.subheader("Pick a garment", anchor=False)
        gallery.choose(shop, [item_id], lambda clicked: url.put("garment", clicked))
    with main, cards.errors_as_notices():
        _complete(shop, item_id)


def _from_photo(shop: Shop) -> None:
    if not shop.recommender.takes_photos:
        cards.notice("This shop's model learned without photos, so it cannot judge one.")
        return
    side, main = st.columns(COLUMNS, gap="medium")
    with side:
        st.subheader("Your garment", anchor=False)
        upload = st.file_uploader(
            "A photo of one garment, best on a plain background",
            max_upload_size=MAX_PHOTO_BYTES // 10**6,
            key="photo",
        )
        role = st.segmented_control(
            "It is a", ["top", "bottom"], default="top", required=True, key="photo-role"
        )
        text = st.text_input("A few words about it (optional)", max_chars=LONGEST_TEXT, key="words")
        st.caption("The photo is not saved. It stays in memory only while this page shows it.")
    with main, cards.errors_as_notices():
        if upload is None:
            cards.notice("Add a photo, and MOOR completes the look from the catalogue.")
            return
        with st.spinner("Looking at the photo"):
            new = shop.recommender.new_garment(upload.getvalue(), role, text)
        _complete(shop, new, Garment(new.item_id, role, f"Your {role}", new.photo))


def _complete(shop: Shop, start: str | NewGarment, extra: Garment | None = None) -> None:
    recommender, user, balance = shop.recommender, None, None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.subheader("Complete the look", anchor=False)
        personal = recommender.has_preference and st.toggle("For a shopper", key="personal")
        filters = controls.filters(shop, personal)
        download = st.container(width="content")
    if personal:
        who, scale = st.columns([2, 3], gap="medium", vertical_alignment="bottom")
        with who:
            user = controls.shopper(shop)
        with scale:
            balance = controls.balance(shop)
    listed = recommender.complete(start, user, recommender.settings.k, balance, filters)
    with download:
        board.download(shop, listed)
    cards.outfits(recommender, listed, extra=extra)
    board.table(listed, "look", "Show ids and exact scores")


def _from_likes(shop: Shop) -> None:
    if not shop.serves_shoppers():
        return
    recommender = shop.recommender
    likes = st.session_state.setdefault(f"likes:{shop.folder.name}", [])
    likes[:] = [item_id for item_id in likes if item_id in recommender.items.index]

    def toggle(item_id: str) -> None:
        (likes.remove if item_id in likes else likes.append)(item_id)

    side, main = st.columns(COLUMNS, gap="medium")
    with side:
        st.subheader("Pick what you like", anchor=False)
        gallery.choose(shop, likes, toggle)
    with main:
        if not likes:
            cards.notice("Like a few garments, and MOOR finds outfits to your taste.")
            return
        you = recommender.new_shopper(likes)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.subheader("Outfits for you", anchor=False)
            filters = controls.filters(shop)
            download = st.container(width="content")
        listed = recommender.recommend(you, recommender.settings.k, controls.balance(shop), filters)
        with download:
            board.download(shop, listed)
        cards.outfits(recommender, listed)
        board.table(listed, "likes", "Show ids and exact scores")
    with side:
        st.subheader("Your likes", anchor=False)
        cards.thumbnails(recommender, likes[::-1], LIKES_SHOWN)
        st.button("Start again", key="forget", on_click=likes.clear, icon=":material/restart_alt:")
        board.front(shop, you, filters, listed, key=" ".join(likes))
