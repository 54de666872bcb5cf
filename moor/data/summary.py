"""The paper's Table 1."""

import pandas as pd

from moor.data.tables import Tables

ROWS = {
    "Training": ["train"],
    "Validation": ["valid"],
    "Test": ["test"],
    "Total": ["train", "valid", "test"],
}


def dataset_table(tables: Tables) -> pd.DataFrame:
    """Counts per split. `Items` are those that a shopper chose or an outfit holds."""
    rows = []
    for name, splits in ROWS.items():
        chosen = tables.interactions[tables.interactions["split"].isin(splits)]
        pairs = tables.outfits[tables.outfits["split"].isin(splits)]
        items = pd.concat([chosen["item_id"], pairs["top_id"], pairs["bottom_id"]])
        rows.append(
            {
                "model": name,
                "Interactions": int(chosen["count"].sum()),
                "Users": chosen["user_id"].nunique(),
                "Items": items.nunique(),
                "Outfits": pairs["outfit_id"].nunique(),
                "Pairs": len(pairs),
            }
        )
    return pd.DataFrame(rows)
