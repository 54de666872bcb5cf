"""The tables that compare models, gathered from each model's own rows."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from moor.results.layout import SCORES, TABLES


def write_score_tables(release: Path, parts: list[str]) -> None:
    """Stack the files of the same name in the release's score folders into one table each."""
    rows = defaultdict(list)
    for part in parts:
        if part.startswith(f"{SCORES}/"):
            for file in (release / part).glob("*.csv"):
                rows[file.name].append(pd.read_csv(file))
    for name, frames in rows.items():
        table = pd.concat(frames, ignore_index=True)
        table = table[sorted(table.columns, key=lambda column: column == "note")]
        (release / TABLES).mkdir(exist_ok=True)
        table.to_csv(release / TABLES / name, index=False, float_format="%.6g")
