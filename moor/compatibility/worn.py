"""What is worn together in a split: its distinct outfits, and their pairs of any two roles."""

from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd

from moor.arrays import Positions
from moor.data.tables import Tables
from moor.roles import ROLES, go_together

EVERY_ROLE = range(len(ROLES))
# (roles, roles): true where one outfit can hold both, and the earlier role is the row.
PAIRED = np.triu([[go_together(role, other) for other in EVERY_ROLE] for role in EVERY_ROLE])


class Worn:
    """Copies of an outfit count once, and an outfit across segments counts in each.

    Outfits are numbered by their garments, so neither ids nor the order of rows matter.
    """

    def __init__(self, tables: Tables, split: str, roles: Collection[int] = EVERY_ROLE) -> None:
        rows = tables.outfit_items[tables.outfit_items["split"] == split]
        garment = tables.positions(rows["item_id"])
        listed = pd.DataFrame(
            {
                "listing": pd.factorize(rows["outfit_id"])[0],
                "segment": tables.codes("segment")[garment],
                "garment": garment,
                "role": tables.role[garment],
                "user": tables.shoppers(rows["user_id"]),
                "outfit": pd.util.hash_array(garment + 1),
            }
        ).drop_duplicates(["listing", "garment"])
        listed = listed[listed["role"].isin(roles)]
        listed["outfit"] = listed.groupby(["listing", "segment"])["outfit"].transform("sum")
        members = listed[["outfit", "garment", "role"]].drop_duplicates()
        pairs = members.merge(members, on="outfit")
        pairs = pairs[PAIRED[pairs["role_x"], pairs["role_y"]]]
        outfits = pd.Index(np.unique(pairs["outfit"]))

        def numbered(table: pd.DataFrame) -> pd.DataFrame:
            table = table.assign(outfit=outfits.get_indexer(table["outfit"]))
            return table[table["outfit"] >= 0]

        self.outfits = len(outfits)
        self.members = numbered(members).sort_values(["outfit", "garment"])
        self.choices = numbered(listed).query("user >= 0")  # copies included
        size = len(tables.items)
        codes, self.pair = np.unique(
            pairs["garment_x"] * size + pairs["garment_y"], return_inverse=True
        )
        self.pairs = np.column_stack(np.divmod(codes, size))  # distinct, the earlier role first
        self.outfit = outfits.get_indexer(pairs["outfit"])  # of each wearing of a `pair`

    def sample(self, rng: np.random.Generator) -> Positions:
        """(outfits, ROLES), with -1 in an empty role. Of several in a role, one is drawn."""
        drawn = self.members.sample(frac=1, random_state=rng).drop_duplicates(["outfit", "role"])
        table = np.full((self.outfits, len(ROLES)), -1)
        table[drawn["outfit"], drawn["role"]] = drawn["garment"]
        return table


def all_pairs(tables: Tables, split: str) -> Positions:
    """A split's distinct pairs of any two roles: (pairs, 2)."""
    return Worn(tables, split).pairs


def pairs_in(outfits: Positions) -> Positions:
    """The pairs in some (outfits, ROLES) rows, the earlier role first: (pairs, 2)."""
    pairs = outfits[:, np.argwhere(PAIRED)].reshape(-1, 2)
    return pairs[(pairs >= 0).all(axis=1)]


def by_size(outfits: Positions) -> Iterator[tuple[Positions, Positions]]:
    """For each size of outfit, its rows and their garments without the -1s: (rows, size)."""
    sizes = (outfits >= 0).sum(axis=1)
    for size in np.unique(sizes):
        rows = np.flatnonzero(sizes == size)
        yield rows, outfits[rows][outfits[rows] >= 0].reshape(-1, size)


def kinds(tables: Tables) -> Positions:
    """A code that garments share if they have the same segment and role."""
    return tables.codes("segment") * len(ROLES) + tables.role
