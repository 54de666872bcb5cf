"""Choices that live in the URL, so that any page can be linked to.

The URL is the one record of such a choice. Streamlit's own binding would drop a default from the
link, and a default moves when a folder is added or rebuilt.
"""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dashboard import cards

LONGEST_QUOTE = 60


def choice(
    key: str, options: Sequence[str], noun: str, clears: Sequence[str] = ()
) -> dict[str, Any]:
    """Arguments that tie a widget to `key`. The first option stands in for an unknown value."""
    return _tie(key, value(key, options, noun), clears)


def fraction(key: str, default: float) -> dict[str, Any]:
    """Arguments that tie a slider from 0 to 1 to `key`."""
    try:
        number = float(st.query_params.get(key, default))
    except ValueError:
        number = default
    return _tie(key, number if 0 <= number <= 1 else default)


def value(key: str, options: Sequence[str], noun: str) -> str:
    asked = st.query_params.get(key, options[0])
    if asked in options:
        return asked
    cards.notice(f'There is no {noun} "{asked[:LONGEST_QUOTE]}". Showing {options[0]} instead.')
    return options[0]


def put(key: str, new: object, clears: Sequence[str] = ()) -> None:
    if st.query_params.get(key) != str(new):
        st.query_params[key] = str(new)
    for other in clears:
        st.query_params.pop(other, None)


def _tie(key: str, current: object, clears: Sequence[str] = ()) -> dict[str, Any]:
    put(key, current)
    st.session_state[key] = current
    return {"key": key, "on_change": lambda: put(key, st.session_state[key], clears)}
