"""The common tables that every reader's data becomes, and that every later stage reads."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from moor.arrays import Positions
from moor.data.ids import CHOICE, places
from moor.roles import BOTTOM, ONEPIECE, ROLES, TOP

NAMES = ("items", "outfits", "interactions", "outfit_items")


@dataclass(frozen=True)
class Tables:
    """A catalogue with its split outfits and interactions. Ids are text.

    items: a row per garment: item_id, role (one of ROLES), category, colour, segment, title,
        description, price, hue, photo, product_id, in_stock, url, and then the shop's own columns,
        as text. Unknown text is "", and so is the segment of a shop that has only one. Unknown
        prices are NaN. `hue` is in degrees; NaN is an achromatic or unknown colour. `photo` is the
        digest of the garment's photo, or "". A garment without a product is its own. Rows are
        ordered by a hash of the id, so that a position carries no meaning.
    outfits: a row per pair of a top and a bottom: outfit_id, user_id (missing for a stylist's),
        top_id, bottom_id, harmony, split (train, valid or test), and negative_id where the data
        set gives one.
    interactions: a row per shopper, garment and split, with the garments of outfits included:
        user_id, item_id, split, count, time (the last day, or NaT). Guests' purchases have no
        user_id, and a row per day.
    outfit_items: a row per garment of each outfit: outfit_id, item_id, user_id, split. An outfit
        has one split, and may have several garments in a role.
    """

    items: pd.DataFrame
    outfits: pd.DataFrame
    interactions: pd.DataFrame
    outfit_items: pd.DataFrame

    @classmethod
    def load(cls, folder: Path) -> Tables:
        def table(name: str) -> pd.DataFrame:
            return pd.read_parquet(folder / f"{name}.parquet")

        items = table("items")
        if "product_id" not in items:
            return cls.of_pairs(items, table("outfits"), table("interactions"))
        return cls(items, *map(table, NAMES[1:]))

    @classmethod
    def of_pairs(
        cls, items: pd.DataFrame, outfits: pd.DataFrame, interactions: pd.DataFrame
    ) -> Tables:
        """From the tables of format 1, which hold pairs, and no products, stock, links or dates."""
        halves = ["top_id", "bottom_id"]
        worn = outfits.melt(["outfit_id", "user_id", "split"], halves, value_name="item_id")
        worn = worn[["outfit_id", "item_id", "user_id", "split"]].drop_duplicates(ignore_index=True)
        return cls(
            items.assign(product_id=items["item_id"], in_stock=True, url=""),
            outfits,
            interactions.assign(time=pd.Series(pd.NaT, interactions.index, "datetime64[s]")),
            worn,
        )

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in NAMES:
            getattr(self, name).to_parquet(folder / f"{name}.parquet", index=False)

    @cached_property
    def item_ids(self) -> pd.Index:
        return pd.Index(self.items["item_id"])

    @cached_property
    def user_ids(self) -> pd.Index:
        """Shoppers with training data, in the order that indexes the models' arrays."""
        ids = self.interactions.loc[self.interactions["split"] == "train", "user_id"]
        ids = ids.drop_duplicates().dropna()
        return pd.Index(ids.iloc[hash_order(ids)], dtype="str").rename(None)

    @cached_property
    def role(self) -> Positions:
        """Each garment's role, as its place in ROLES."""
        return pd.Index(ROLES).get_indexer(self.items["role"]).astype(np.int64)

    def codes(self, column: str) -> NDArray[np.int64]:
        """A column of `items` as integers from 0, in the sorted order of its values."""
        return pd.factorize(self.items[column], sort=True)[0].astype(np.int64)

    def positions(self, item_ids: ArrayLike) -> NDArray[np.int64]:
        """Each garment's row in `items`; -1 for an unknown id."""
        return _places(item_ids, self.item_ids)

    def shoppers(self, user_ids: ArrayLike) -> NDArray[np.int64]:
        """Each shopper's place in `user_ids`; -1 for any other."""
        return _places(user_ids, self.user_ids)

    def pairs(self, split: str) -> NDArray[np.int64]:
        """Positions of the top and the bottom in each of a split's rows: (rows, 2)."""
        rows = self.outfits[self.outfits["split"] == split]
        return np.column_stack([self.positions(rows["top_id"]), self.positions(rows["bottom_id"])])

    def whole_outfits(self, split: str) -> Positions:
        """A split's wearable outfits, as (outfits, ROLES) positions, with -1 in an empty role.

        Of several garments in a role the first in the catalogue stands, and a top with a bottom
        displaces a one-piece. An outfit across segments gives one row in each that has enough.
        """
        rows = self.outfit_items[self.outfit_items["split"] == split]
        garments, segment = self.positions(rows["item_id"]), self.codes("segment")
        outfit = pd.factorize(rows["outfit_id"])[0] * (segment.max() + 1) + segment[garments]
        distinct, outfit = np.unique(outfit, return_inverse=True)
        table = np.full((len(distinct), len(ROLES)), len(self.items))
        np.minimum.at(table, (outfit, self.role[garments]), garments)
        table[table == len(self.items)] = -1
        paired = (table[:, [TOP, BOTTOM]] >= 0).all(1)
        table[paired, ONEPIECE] = -1
        table[np.ix_(~paired, [TOP, BOTTOM])] = -1
        return table[paired | (table[:, ONEPIECE] >= 0) & ((table >= 0).sum(1) > 1)]

    def counts(self, split: str) -> sparse.csr_matrix:
        """How often each shopper of `user_ids` chose each garment in a split."""
        rows = self.interactions.loc[self.interactions["split"] == split, [*CHOICE, "count"]]
        users = self.shoppers(rows["user_id"])
        rows, users = rows[users >= 0], users[users >= 0]
        return sparse.csr_matrix(
            (rows["count"].to_numpy(np.float32), (users, self.positions(rows["item_id"]))),
            shape=(len(self.user_ids), len(self.items)),
        )

    def all_as_training(self) -> Tables:
        """The same data with nothing held out, to refit a model for serving."""
        rows = self.interactions
        day = rows["time"].where(rows["user_id"].isna()).rename("day")  # guests keep their days
        totals = rows.groupby(["user_id", "item_id", day], dropna=False).agg(
            count=("count", "sum"), time=("time", "max")
        )
        return replace(
            self,
            outfits=self.outfits.assign(split="train"),
            interactions=totals.reset_index().drop(columns="day").assign(split="train"),
            outfit_items=self.outfit_items.assign(split="train"),
        )

    def without_test(self) -> Tables:
        """What a model may see."""
        held = {name: getattr(self, name) for name in NAMES[1:]}
        return Tables(self.items, **{name: t[t["split"] != "test"] for name, t in held.items()})


def hash_order(ids: ArrayLike) -> NDArray[np.intp]:
    """An order that carries no meaning, and in which any first few are a random sample."""
    return np.argsort(pd.util.hash_array(np.asarray(ids, dtype=object)))


def _places(ids: ArrayLike, known: pd.Index) -> NDArray[np.int64]:
    """An index is the quicker for a few ids, but makes a Python string of each."""
    if isinstance(ids, pd.Series) and ids.dtype == "str" and len(ids) > len(known):
        return places(ids, known.to_series()).astype(np.int64)
    return known.get_indexer(ids).astype(np.int64)
