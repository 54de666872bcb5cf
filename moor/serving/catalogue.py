"""The catalogue as arrays by position, with what a search and its reasons need."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from moor.arrays import Floats, Mask, Positions, Scores
from moor.data.tables import Tables
from moor.errors import MoorError
from moor.roles import Kind
from moor.search import fixed_point
from moor.search.outfits import Outfits
from moor.search.query import Garments, Query

SAMPLE = 10_000
UNFILTERED = ("item_id", "role", "title", "description", "price", "hue", "photo", "in_stock", "url")

type Ids = str | Iterable[str]


@dataclass(frozen=True)
class Catalogue:
    items: pd.DataFrame  # as in the tables: the garments that `plus` adds are not in it
    ids: pd.Index
    garments: Garments
    hue: Scores
    product: Positions
    in_stock: Mask
    images: Floats  # CLIP's unit vectors; zeros for a garment without a photo
    _labels: dict[str, tuple[Positions, list[str]]] = field(default_factory=dict)
    _samples: dict[Kind, Outfits] = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Tables, vectors: fixed_point.Vectors, images: Floats) -> Catalogue:
        items, codes = tables.items, (tables.codes("segment"), tables.codes("category"))
        return cls(
            items=items,
            ids=tables.item_ids.astype(object),
            garments=Garments(
                vectors, tables.role, *codes, items["price"].to_numpy(float, copy=True)
            ),
            hue=items["hue"].to_numpy(float),
            product=pd.factorize(items["product_id"])[0],
            in_stock=items["in_stock"].to_numpy(bool),
            images=images,
        )

    @cached_property
    def columns(self) -> list[str]:
        """The columns that filters can name."""
        return [name for name in self.items if name not in UNFILTERED]

    def labels(self, column: str) -> tuple[Positions, list[str]]:
        """Each garment's code in a column, and the names behind the codes. An added one has -1."""
        if column not in self._labels:
            codes, names = pd.factorize(self.items[column], sort=True)
            self._labels[column] = codes, list(names)
        codes, names = self._labels[column]
        added = len(self.ids) - len(codes)
        return np.append(codes, np.full(added, -1)) if added else codes, names

    def positions(self, item_ids: Ids) -> Positions:
        if not (texts := as_texts(item_ids)):
            return np.empty(0, np.int64)
        ids = pd.Index(texts, dtype=object)
        positions = self.ids.get_indexer(ids)
        if (positions < 0).any():
            raise MoorError(f"No garment has the id {ids[positions < 0][0]!r}.")
        return positions

    def sample(self, kind: Kind) -> Outfits:
        """Random outfits of a kind, each within a segment, by rising compatibility."""
        if kind not in self._samples:
            everything = np.arange(len(self.ids)) < len(self.items)
            blank = np.zeros(len(everything), np.float32)
            query = Query(self.garments, blank, everything, ~everything, kind)
            outfits = query.outfits(*_random_pieces(query))
            self._samples[kind] = outfits[np.argsort(outfits.compatibility)]
        return self._samples[kind]

    def plus(self, item_id: str, garment: Garments, hue: float, image: Floats) -> Catalogue:
        """This catalogue with one more garment at its end."""
        arrays = {
            name: np.concatenate([getattr(self.garments, name), getattr(garment, name)])
            for name in Garments.__dataclass_fields__
        }
        return replace(
            self,
            ids=self.ids.insert(len(self.ids), item_id),
            garments=Garments(**arrays),
            hue=np.append(self.hue, hue),
            product=np.append(self.product, len(self.ids)),
            in_stock=np.append(self.in_stock, True),
            images=np.vstack([self.images, image]),
        )


def as_texts(values: Ids) -> tuple[str, ...]:
    """One value or several, as text."""
    several = isinstance(values, Iterable) and not isinstance(values, str)
    return tuple(str(value).strip() for value in (values if several else [values]))


def _random_pieces(query: Query) -> list[Positions]:
    rng, segment = np.random.default_rng(0), query.garments.segment
    leads, *others = query.choices
    for choices in others:
        leads = leads[np.isin(segment[leads], segment[choices])]
    pieces = [rng.choice(leads, SAMPLE if len(leads) else 0)]
    for choices in others:
        choices = choices[np.argsort(segment[choices], kind="stable")]
        ends = np.searchsorted(segment[choices], segment[pieces[0]] + [[0], [1]])
        pieces.append(choices[rng.integers(*ends)])
    return pieces
