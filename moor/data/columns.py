"""Find MOOR's columns in a shop's own table, and read their cells as text."""

import re
import unicodedata
from collections.abc import Sequence
from numbers import Number
from pathlib import Path
from typing import Any

import pandas as pd

from moor.data.report import Report, refuse
from moor.data.settings import DataSettings
from moor.data.sheet import read_sheet
from moor.errors import MoorError

MAX_TEXT = 20_000  # characters in a cell
INVISIBLE = "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]"


def read_columns(
    path: Path, required: list[str], optional: list[str], settings: DataSettings, report: Report
) -> pd.DataFrame:
    """The rows that have every required value, as trimmed text, with their `file` and `row`.

    Optional columns are there only if the file has them.
    """
    wanted = [*required, *optional]
    ours = {_key(name): name for name in wanted} | (
        {"color": "colour"} if "colour" in wanted else {}
    )
    theirs: dict[str, str] = {_key(name): column for name, column in settings.columns.items()}

    def meaning(heading: Any) -> str | None:
        bare = _key(re.sub(r"[(\[（].*", "", str(heading)))  # "Price (EUR)"
        found = (
            theirs.get(_key(heading))
            or ours.get(_key(heading))
            or theirs.get(bare)
            or ours.get(bare)
        )
        return found if found in wanted else None

    def score(row: Sequence[Any]) -> int:
        return len(set(map(meaning, row)) - {None})

    cells = read_sheet(path, score, settings.encoding, report)
    headings = [str(heading).strip() for heading in cells.columns]
    chosen = {}
    for name in wanted:
        found = [n for n, heading in enumerate(headings) if meaning(heading) == name]
        found = [n for n in found if _key(headings[n]) in theirs] or found
        if len(found) > 1:
            raise MoorError(
                f"{path.name}: columns {headings[found[0]]!r} and {headings[found[1]]!r} both "
                f"mean {name}; rename one"
            )
        if found:
            chosen[name] = found[0]
        elif name in required:
            raise MoorError(
                f"{path.name} has no column {name} (it has: {', '.join(headings)[:200]!r}); "
                f"rename one, or map it with data.columns: {{your name: {name}}}"
            )
    for n, heading in enumerate(headings):
        if n not in chosen.values() and (heading or _text(cells.iloc[:, n], "").ne("").any()):
            reason = "MOOR has no such column here; data.columns can map it"
            report.note(path.name, "column left out", reason, column=heading or f"number {n + 1}")

    rows = pd.DataFrame({name: _text(cells.iloc[:, n], name) for name, n in chosen.items()})
    rows = rows.assign(file=path.name, row=rows.index)[rows.ne("").any(axis=1)]
    for name in chosen:
        if len(long := rows[rows[name].str.len() > MAX_TEXT]):
            refuse(long, name, f"is longer than the limit of {MAX_TEXT:,} characters")
    again = pd.concat([rows[name] == headings[n] for name, n in chosen.items()], axis=1).all(axis=1)
    report.add(rows[again], required[0], "row left out", "it repeats the header")
    rows = rows[~again]
    for name in required:
        blank = rows[name] == ""
        # An outfit's id typed on its first row only would cost every outfit its other garments.
        if blank.any() and (blank.all() or name == "outfit_id"):
            refuse(rows[blank], name, f"is empty; give every row its {name}")
        report.add(rows[blank], name, "row left out", f"it has no {name}")
        rows = rows[~blank]
    return rows.reset_index(drop=True)


def _key(heading: Any) -> str:
    """A heading without its case, spacing and punctuation: "Item ID" is item_id."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", str(heading)).casefold())


def _text(cells: pd.Series, name: str) -> pd.Series:
    if not isinstance(cells.dtype, pd.StringDtype):
        cells = cells.astype(object).map(lambda cell: _spelled(cell, name), na_action="ignore")
    text = cells.astype("str").fillna("").str.replace(INVISIBLE, "", regex=True)
    foreign = ~text.str.isascii()
    plain = text[foreign].str.normalize("NFC").str.replace("\xa0", " ")
    return text.mask(foreign, plain).str.strip()


def _spelled(cell: Any, name: str) -> str:
    """A typed cell of a workbook or a Parquet file, as text that reads back in one way."""
    if name == "price" and isinstance(cell, Number):
        return f"{cell:.6f}"  # never three decimals, which could be thousands
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    return str(cell)
