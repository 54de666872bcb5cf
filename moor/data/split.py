"""The 8:1:1 split. Draws come from hashes of ids, so the order of rows changes nothing."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from moor.data.outfits import among
from moor.data.report import refuse
from moor.errors import MoorError

SPLITS = ("train", "valid", "test")
BY_TENTH = pd.array(["train"] * 8 + ["valid", "test"], dtype="str")
ENOUGH_OUTFITS = 10  # with fewer, a shopper cannot have one in each tenth
CHOICE = ["user_id", "item_id"]


def draw(keys: pd.DataFrame, seed: int) -> NDArray[np.uint64]:
    """A random number for each row that depends only on its values and the seed."""
    key = f"{seed % 2**64:016x}"
    return pd.util.hash_pandas_object(keys.astype("category"), index=False, hash_key=key).to_numpy()


def outside(rows: pd.DataFrame, others: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """The rows whose keys do not occur among `others`."""
    marked = rows[keys].merge(others[keys].drop_duplicates(), how="left", indicator=True)
    return rows[(marked["_merge"] == "left_only").to_numpy()]


def at_random(
    outfits: pd.DataFrame, worn: pd.DataFrame, purchases: pd.DataFrame, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fill in the splits of outfits and purchases, leaving each shopper some training data.

    A purchase of a garment in one of the shopper's outfits is dropped: the outfit stands for it.
    """
    given = purchases[purchases["split"] != ""]
    loose = outside(purchases[purchases["split"] == ""], pd.concat([worn, given]), CHOICE)
    choices = loose[CHOICE].drop_duplicates()
    choices = choices.iloc[np.argsort(draw(choices, seed))]
    choices = choices.assign(split=_tenths(choices["user_id"], seed))
    purchases = pd.concat([given, loose.drop(columns="split").merge(choices)], ignore_index=True)
    trained = pd.concat(
        [rows.loc[rows["split"] == "train", "user_id"] for rows in (outfits, purchases)]
    )
    return _draw_outfits(outfits, trained, seed), purchases


def by_time(
    outfits: pd.DataFrame, worn: pd.DataFrame, purchases: pd.DataFrame, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fill in the splits by two dates that hold for everyone, so no future trains a model.

    An outfit without a date has that on which its shopper first owned all of it.
    """
    if outfits["time"].isna().any():
        bought = purchases.groupby(CHOICE, as_index=False)["time"].min()
        garments = worn.drop(columns="time").merge(bought, on=CHOICE, how="left")
        owned = garments.groupby("outfit_id")["time"].max(skipna=False)
        days = owned.reindex(outfits["outfit_id"]).set_axis(outfits.index)
        outfits = outfits.assign(time=outfits["time"].fillna(days))
    for rows, column in ((outfits, "outfit_id"), (purchases, "item_id")):
        undated = rows[(rows["split"] == "") & (rows["user_id"] != "") & rows["time"].isna()]
        if len(undated):
            refuse(undated, column, "has no time, which data.split: time needs")
    days = np.concatenate(
        [rows.loc[rows["split"] == "", "time"].dropna() for rows in (outfits, purchases)]
    )
    if not len(days):
        raise MoorError("data.split is time, but the data has no times or is split already")
    last_days = np.quantile(days, [0.8, 0.9], method="lower")

    def filled(rows: pd.DataFrame) -> pd.DataFrame:
        split = np.array(SPLITS)[np.searchsorted(last_days, rows["time"].to_numpy())]
        return rows.assign(
            split=rows["split"].mask((rows["split"] == "") & rows["time"].notna(), split)
        )

    # What is still open are stylists' outfits without a date.
    return _draw_outfits(filled(outfits), outfits["user_id"], seed), filled(purchases)


def _draw_outfits(outfits: pd.DataFrame, trained: pd.Series, seed: int) -> pd.DataFrame:
    """Split per shopper, and in one pool for stylists and shoppers with few outfits."""
    rows = outfits[outfits["split"] == ""]
    rows = rows.iloc[np.argsort(draw(rows[["outfit_id"]], seed))]
    user = rows["user_id"]
    group = user.where(user.groupby(user).transform("size") >= ENOUGH_OUTFITS, "")
    needed = (user != "") & ~user.duplicated() & ~among(user, trained)
    split = _tenths(pd.concat([group[needed], group[~needed]]), seed)
    split = split.reindex(rows.index).mask(needed, "train")
    return outfits.assign(split=split.reindex(outfits.index).fillna(outfits["split"]))


def _tenths(group: pd.Series, seed: int) -> pd.Series:
    """Deal each group's rows, in their order, into tenths. A group's first row always trains."""
    rows = group.groupby(group)
    rank, size = rows.cumcount().to_numpy(), rows.transform("size").to_numpy()
    # A random start rounds without bias, so that short histories are also held out 1 in 5.
    start = (draw(group.to_frame(), seed) % 10).astype(np.int64)
    tenth = np.where(rank == 0, 0, (10 * rank + start) // size)
    return pd.Series(BY_TENTH[tenth], group.index)
