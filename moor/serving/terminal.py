"""Outfits as a table for people. Titles and ids stay plain text."""

import unicodedata
from typing import Any

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from moor.recommender import Recommender

LONGEST_TITLE = 40
PIPED_WIDTH = 240


def print_outfits(recommender: Recommender, outfits: pd.DataFrame) -> None:
    """Columns that are empty for every outfit are left out."""
    rows = [_cells(recommender, outfit) for outfit in outfits.to_dict("records")]
    names = [name for name in rows[0] if any(row[name] for row in rows)]
    table = Table("#", box=box.SIMPLE_HEAD, pad_edge=False)
    for name in names:
        table.add_column(name, overflow="fold")
    for rank, row in enumerate(rows, 1):
        table.add_row(str(rank), *(Text("\n".join(map(plain, row[name]))) for name in names))
    table.caption = Text("In brackets: the percentile among random outfits.")
    Console(width=None if Console().is_terminal else PIPED_WIDTH).print(table)


def plain(text: str) -> str:
    """Without the characters that move a terminal's cursor or reorder its text."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") else c for c in text)


def _cells(recommender: Recommender, outfit: dict[str, Any]) -> dict[str, list[str]]:
    cells = {role.title(): _garment(recommender, outfit, role) for role in ("top", "bottom")}
    for score in ("preference", "compatibility"):
        value, percentile = outfit[score], outfit[f"{score}_percentile"]
        cells[score.title()] = [] if pd.isna(value) else [f"{value:.3f} ({percentile:.1f})"]
    cells["Harmony"] = [outfit["harmony"]]
    cells["Price"] = (
        [] if pd.isna(outfit["price"]) else [f"{outfit['price']:.4f}".rstrip("0").rstrip(".")]
    )
    return cells


def _garment(recommender: Recommender, outfit: dict[str, Any], role: str) -> list[str]:
    lines, like = [_name(recommender, outfit[f"{role}_id"])], outfit[f"{role}_like"]
    if not outfit[f"{role}_is_new"]:
        lines.append("  in the history")
    elif pd.notna(like):
        lines.append(f"  like {_name(recommender, like)}")
    return lines


def _name(recommender: Recommender, item_id: str) -> str:
    title = recommender.items["title"].get(item_id, "")
    return f"{item_id} {title[:LONGEST_TITLE]}".strip()
