"""A shop's own export: the `csv` layout."""

from pathlib import Path

import pandas as pd

from moor.data import values
from moor.data.columns import read_columns
from moor.data.records import Records, fold, roles
from moor.data.report import Report, refuse
from moor.data.settings import DataSettings
from moor.data.sheet import find_sheets
from moor.errors import MoorError

ITEM = ["role", "category", "colour", "title", "description", "image", "price", "segment"]
ROLES = {"top": "top", "tops": "top", "bottom": "bottom", "bottoms": "bottom"}
SPLITS = {
    "": "",
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["valid", "validation", "val", "dev"], "valid"),
    **dict.fromkeys(["test", "testing"], "test"),
}


def read(source: Path, settings: DataSettings, report: Report, workers: int) -> Records:
    items, outfits, purchases = find_sheets(source, ["items", "outfits", "interactions"], report)
    if items is None:
        raise MoorError(f"items.csv (or .tsv, .xlsx, .parquet) is missing from {source}")
    if outfits is None and purchases is None:
        raise MoorError(f"outfits.csv is missing from {source}, and so is interactions.csv")

    catalogue, worn, bought = _items(items, settings, report), None, pd.DataFrame()
    by_time = settings.split == "time"
    if outfits:
        rows = read_columns(
            outfits, ["item_id", "outfit_id"], ["user_id", "split", "time"], settings, report
        )
        worn = _events(rows, by_time, settings) if len(rows) or not purchases else None
    if purchases:
        rows = read_columns(purchases, ["item_id", "user_id"], ["split", "time"], settings, report)
        bought = _events(rows, by_time or worn is None, settings)
        if worn is None and "time" not in rows:
            reason = "with no outfits and no time column, nothing shows what goes together"
            report.note(purchases.name, "no baskets", reason, column="time")
    _report_doubtful_shoppers([rows for rows in (worn, bought) if rows is not None], report)
    return Records(catalogue, worn, bought)


def _items(path: Path, settings: DataSettings, report: Report) -> pd.DataFrame:
    items = read_columns(path, ["item_id"], ITEM, settings, report)
    if items.empty:
        raise MoorError(f"{path.name} has no rows under its header")
    if "role" not in items and not ("category" in items and settings.tops and settings.bottoms):
        raise MoorError(
            f"{path.name} has no column role; add it, or give a category column and list its "
            "values in data.tops and data.bottoms"
        )
    blank = pd.Series("", items.index)
    stated, category = items.get("role", blank), items.get("category", blank)
    # The lists may also name the shop's own words for the roles, such as "upper body".
    role = fold(stated).map(ROLES)
    for labels in (stated, category):
        role = role.fillna(roles(labels, settings, blank).mask(lambda found: found == ""))
    items = items.assign(item_id=values.ids(items, "item_id"), role=role.fillna(stated))
    if "price" in items:
        items["price"] = values.prices(items, settings.decimal, report)
    return items


def _events(rows: pd.DataFrame, timed: bool, settings: DataSettings) -> pd.DataFrame:
    """Outfit or purchase rows. Times that nothing needs are not read, so cannot stop a run."""
    rows = rows.assign(**{name: values.ids(rows, name) for name in rows if name.endswith("_id")})
    if "split" in rows:
        split = fold(rows["split"]).map(SPLITS)
        if split.isna().any():
            refuse(rows[split.isna()], "split", "is not train, valid, test or empty")
        rows["split"] = split
    if timed and "time" in rows:
        return rows.assign(time=values.days(rows, settings.dates))
    return rows.drop(columns="time", errors="ignore")


def _report_doubtful_shoppers(tables: list[pd.DataFrame], report: Report) -> None:
    """Ids are taken as written, so point out those that look like accidents."""
    named = [rows.drop_duplicates("user_id") for rows in tables if "user_id" in rows]
    if not named:
        return
    shoppers = pd.concat(named, ignore_index=True).drop_duplicates("user_id")
    shoppers = shoppers[shoppers["user_id"] != ""]
    key = fold(shoppers["user_id"]).str.lstrip("0")
    reason = "a separate shopper, though another id differs only in case or leading zeros"
    report.add(shoppers[key.duplicated()], "user_id", "note", reason)
    placeholder = key.isin(["null", "none", "nan", "na", "n/a", "#n/a", "-", "\\n"])
    reason = "taken as a shopper's id; leave the cell empty if there is no shopper"
    report.add(shoppers[placeholder], "user_id", "note", reason)
