"""CSV files that are safe to open in a spreadsheet."""

import csv
from pathlib import Path
from typing import IO, Any

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(frame: pd.DataFrame, path_or_buffer: Path | str | IO[Any]) -> None:
    """Write text in quotes, with an apostrophe before any that a spreadsheet would run.

    A path or a binary buffer also gets the byte-order mark by which Excel knows UTF-8.
    """
    frame.map(_inert).rename(columns=_inert).to_csv(
        path_or_buffer, index=False, quoting=csv.QUOTE_NONNUMERIC, encoding="utf-8-sig"
    )


def _inert(cell: Any) -> Any:
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS):
        return "'" + cell
    return cell
