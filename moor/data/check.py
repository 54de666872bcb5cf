"""What a build would use and leave out, found without building anything."""

import os
from pathlib import Path

import pandas as pd

from moor.data.prepare import split_tables
from moor.data.read import read_source
from moor.data.settings import DataSettings
from moor.data.summary import dataset_table

EXAMPLES = 3


def check(
    dataset: str, source: Path, settings: DataSettings, seed: int = 0
) -> tuple[list[str], pd.DataFrame]:
    """Lines for a person to read, and the report that a build with this seed would write."""
    data = read_source(dataset, source, settings, None, os.cpu_count() or 1)
    tables = split_tables(data, settings, seed)
    items, report = tables.items, data.report.frame()
    has = {
        "a photo": items["photo"] != "",
        "text": items["title"] + items["description"] != "",
        "a category": items["category"] != "",
        "a colour": items["colour"] != "",
        "a price": items["price"].notna(),
    }
    counts = dataset_table(tables).set_index("model")
    lines = [
        "Used:",
        f"  {tables.is_top.sum():,} tops and {(~tables.is_top).sum():,} bottoms; "
        f"segments: {items['segment'].nunique():,}",
        "  " + ", ".join(f"{known.sum():,} with {what}" for what, known in has.items()),
        f"  {len(tables.user_ids):,} shoppers",
    ]
    for name in ("Pairs", "Interactions"):
        train, valid, test, total = counts[name]
        lines.append(f"  {total:,} {name.lower()}: {train:,} train, {valid:,} valid, {test:,} test")
    lines.append("Left out or noted:" if len(report) else "Nothing is left out.")
    for (effect, reason), rows in report.groupby(["effect", "reason"], sort=False):
        lines.append(f"  {effect} ({rows['count'].sum():,}): {reason}")
        lines += [f"    {_place(line)}" for _, line in rows.head(EXAMPLES).iterrows()]
    return lines, report


def _place(line: pd.Series) -> str:
    row = "" if pd.isna(line["row"]) else f", row {line['row']}"
    column = f", column {line['column']!r}" if line["column"] else ""
    return f"{line['file']}{row}{column}" + (f": {line['value']!r}" if line["value"] else "")
