"""Check a reader's garments, and keep the tops and bottoms."""

import numpy as np
import pandas as pd

from moor.data.records import fold
from moor.data.report import Report, refuse
from moor.errors import MoorError

LABELS = ["category", "colour", "segment"]
TEXTS = ["item_id", "role", *LABELS, "title", "description", "image"]


def clean_catalogue(items: pd.DataFrame, report: Report) -> pd.DataFrame:
    """One row per top or bottom, with every column, ordered by a hash of the id."""
    items = items.reindex(columns=[*TEXTS, "price", "file", "row"])
    items = items.astype(dict.fromkeys(TEXTS, "str") | {"price": float})
    items = items.fillna(dict.fromkeys(TEXTS, "")).reset_index(drop=True)
    items = _one_row_each(
        items.assign(**{name: _one_spelling(items[name]) for name in LABELS}), report
    )

    wanted = items["role"].isin(["top", "bottom"])
    for role in ("top", "bottom"):
        if not (items["role"] == role).any():
            raise MoorError(_no_garments(items, role))
    for column, rows in (
        ("role", items[~wanted & (items["role"] != "")]),
        ("category", items[items["role"] == ""]),
    ):
        report.add(rows, column, "garment left out", "not counted as a top or a bottom")
    items = items[wanted]

    lonely = items.groupby("segment")["role"].transform("nunique") == 1
    if lonely.all():
        refuse(items.head(1), "segment", "lacks either tops or bottoms, and so does every segment")
    report.add(items[lonely], "segment", "never recommended", "its segment has no other half")
    order = np.argsort(pd.util.hash_array(items["item_id"].to_numpy(object)))
    return items.iloc[order].reset_index(drop=True)


def _one_spelling(labels: pd.Series) -> pd.Series:
    """Spell labels that differ only in case or spacing in their commonest way."""
    counts = labels.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    spellings = counts.index.to_series()
    return labels.map(spellings.groupby(fold(spellings)).transform("first")).astype("str")


def _one_row_each(items: pd.DataFrame, report: Report) -> pd.DataFrame:
    columns = [*TEXTS, "price"]
    repeated = items.duplicated(columns)
    report.add(items[repeated], "item_id", "row left out", "repeats an earlier row")
    items = items[~repeated]
    clashes = items[items.duplicated("item_id")]
    if len(clashes):
        rows = items[items["item_id"] == clashes["item_id"].iloc[0]].head(2)
        column = next(name for name in columns if rows[name].nunique(dropna=False) > 1)
        first = rows.iloc[0]
        refuse(
            rows.tail(1),
            column,
            f"conflicts with {str(first[column])[:80]!r} in row {first['row']}, which is also "
            f"garment {first['item_id']!r}; keep one row per id",
        )
    return items


def _no_garments(items: pd.DataFrame, role: str) -> str:
    if items.empty:
        return "the catalogue lists no garments"
    names = items["role"].mask(items["role"] == "", items["category"]).value_counts().index[:8]
    return (
        f"{items['file'].iloc[0]}: no garment has the role {role} (found: "
        f"{', '.join(map(repr, names))}); give that role, or list its categories in data.{role}s"
    )
