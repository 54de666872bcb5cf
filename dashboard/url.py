"""Choices that live in the URL, so that any page can be linked to.

The URL is the one record of such a choice. Streamlit's own binding would drop a default from the
link, and a default moves when a folder is added or rebuilt.
"""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dashboard import cards

LONGEST_QUOTE = 60
SHOWN = "shown"  # the session's note of the choices on the page, defaults included


def start_page() -> None:
    st.session_state[SHOWN] = {}


def choice(
    key: str, options: Sequence[str], noun: str, clears: Sequence[str] = ()
) -> dict[str, Any]:
    """Arguments that tie a widget to `key`. Changing it drops the keys in `clears`."""
    return _tie(key, value(key, options, noun), clears)


def fraction(key: str, default: float) -> dict[str, Any]:
    """Arguments that tie a slider from 0 to 1 to `key`."""
    try:
        number = float(st.query_params.get(key, default))
    except ValueError:
        number = default
    st.session_state[SHOWN][key] = number = number if 0 <= number <= 1 else default
    return _tie(key, number)


def value(key: str, options: Sequence[str], noun: str) -> str:
    """The option that the URL names or, failing that, the first."""
    asked = st.query_params.get(key, options[0])
    if asked not in options:
        cards.notice(f'There is no {noun} "{asked[:LONGEST_QUOTE]}". Showing {options[0]} instead.')
        asked = options[0]
    st.session_state[SHOWN][key] = asked
    return asked


def put(key: str, new: object, clears: Sequence[str] = ()) -> None:
    """Write the page's choices, with one changed. For callbacks only.

    Each write is a step in the browser's history, so one on loading a page would trap Back.
    """
    link = st.query_params.to_dict() | st.session_state[SHOWN] | {key: new}
    st.query_params.from_dict({name: str(link[name]) for name in link if name not in clears})


def _tie(key: str, current: object, clears: Sequence[str] = ()) -> dict[str, Any]:
    st.session_state[key] = current
    return {"key": key, "on_change": lambda: put(key, st.session_state[key], clears)}
