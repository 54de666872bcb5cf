"""Outfits for other programs: JSON, and CSV for a spreadsheet."""

import io
import json

import pandas as pd

from moor.recommender import Recommender
from moor.spreadsheet import write_csv

DETAILS = ("title", "category", "colour")


def with_details(recommender: Recommender, outfits: pd.DataFrame) -> pd.DataFrame:
    """`outfits`, and each garment's title, category and colour."""
    return outfits.assign(
        **{
            f"{role}_{detail}": outfits[f"{role}_id"].map(recommender.items[detail]).fillna("")
            for role in ("top", "bottom")
            for detail in DETAILS
        }
    )


def export_csv(recommender: Recommender, outfits: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    write_csv(with_details(recommender, outfits), file)
    return file.getvalue()


def export_json(recommender: Recommender, outfits: pd.DataFrame) -> str:
    """{"outfits": [...], "reason": why there are few or none, else null}. Unknown is null."""
    rows = json.loads(with_details(recommender, outfits).to_json(orient="records"))
    return json.dumps({"outfits": rows, "reason": outfits.attrs.get("reason")}, indent=1)
