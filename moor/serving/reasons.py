"""Outfits as tables, and why each was chosen."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api.internals import create_dataframe_from_blocks

from moor.arrays import Floats, Positions, Scores
from moor.data.harmony import harmony
from moor.data.settings import HarmonySettings
from moor.roles import ROLES, Kind
from moor.search import fixed_point
from moor.search.outfits import EMPTY, Outfits, by_kind
from moor.serving.catalogue import Catalogue
from moor.serving.shoppers import Shopper, nothing

ALIKE = 95  # the percentile, among random garments of a role and segment, from which two are alike
SAMPLE = 200  # garments of each role and segment from which that is estimated
TEXT = pd.StringDtype("pyarrow", na_value=np.nan)  # pandas' "str"

type Columns = dict[str, NDArray]


class Reasons:
    """Makes columns as arrays, so that many shoppers' rows can be joined before `frame`."""

    def __init__(self, catalogue: Catalogue, settings: HarmonySettings) -> None:
        self._catalogue, self._harmony = catalogue, settings
        self._floors: dict[int, tuple[float, float]] = {}

    def columns(
        self, catalogue: Catalogue, outfits: Outfits, shopper: Shopper | None, roles: Kind
    ) -> Columns:
        """`scores`, and the reasons. Without a shopper, whatever needs one is missing."""
        garments = outfits.garments[:, roles]
        worn = garments != EMPTY
        preference = shopper.preference if shopper else np.full(len(catalogue.ids), np.nan)
        history, owned = (shopper.history, shopper.owned) if shopper else (nothing(), nothing())
        liking = np.where(worn, preference[garments].astype(float), np.nan)
        mean = np.where(worn, liking, 0).sum(1) / worn.sum(1)
        standing = np.full((2, len(outfits)), np.nan)
        for rows, kind, _ in by_kind(outfits.garments):
            sample = catalogue.sample(kind)
            typical = sum(preference[sample.garments[:, role]].astype(float) for role in kind)
            standing[0, rows] = percentile(mean[rows], np.sort(typical) / len(kind))
            standing[1, rows] = percentile(outfits.compatibility[rows], sample.compatibility)
        leading = np.take_along_axis(garments, np.argsort(~worn, stable=True)[:, :2], 1)
        hues = catalogue.hue[leading.T]
        is_new = ~(garments[..., None] == history).any(-1)
        is_owned = (garments[..., None] == owned).any(-1)
        return {
            **scores(catalogue, outfits, roles),
            "preference": mean,
            **_per_role("preference", roles, liking),
            "preference_percentile": standing[0],
            "compatibility_percentile": standing[1],
            "harmony": harmony(hues[0], hues[1], self._harmony),
            "price": np.where(worn, catalogue.garments.price[garments], 0).sum(1).round(10),
            **_per_role("is_new", roles, np.where(worn, is_new, np.array(None))),
            **_per_role(
                "like", roles, _ids(catalogue, self._closest(catalogue, garments, history))
            ),
            **_per_role("is_owned", roles, np.where(worn, is_owned, np.array(None))),
        }

    def _closest(self, catalogue: Catalogue, garments: Positions, history: Positions) -> Positions:
        """What each garment is like in the history: itself, or one of its role and segment."""
        own, shelf = garments.ravel(), catalogue.garments.shelf
        if not len(history) or not len(own):
            return np.full_like(garments, EMPTY)
        by_photo, by_model = _similarities(catalogue, own, history)
        photo_floor, model_floor = np.array([self._floor(code) for code in shelf[own]]).T[..., None]
        alike = np.where(by_photo != 0, by_photo >= photo_floor, by_model >= model_floor)
        alike |= catalogue.product[own, None] == catalogue.product[history]
        alike &= (shelf[own, None] == shelf[history]) & (own != EMPTY)[:, None]
        # Cosines span less than 3, so each term outranks all the later ones.
        nearness = 6 * (own[:, None] == history) + np.where(by_photo != 0, 3 + by_photo, by_model)
        nearest = history[np.where(alike, nearness, -np.inf).argmax(1)]
        return np.where(alike.any(1), nearest, EMPTY).reshape(garments.shape)

    def _floor(self, shelf: int) -> tuple[float, float]:
        """The least similarity that counts on one shelf: by photo, and by the model's vectors."""
        if shelf not in self._floors:
            sample = np.flatnonzero(self._catalogue.garments.shelf == shelf)[:SAMPLE]
            both = _similarities(self._catalogue, sample, sample)
            pairs = [values[np.triu(values != 0, 1)] for values in both]
            photo, model = (np.percentile(p, ALIKE) if len(p) else np.inf for p in pairs)
            self._floors[shelf] = float(photo), float(model)
        return self._floors[shelf]


def scores(catalogue: Catalogue, outfits: Outfits, roles: Kind) -> Columns:
    """A front's columns."""
    return {
        **_per_role("id", roles, _ids(catalogue, outfits.garments[:, roles])),
        "preference": outfits.preference,
        "compatibility": outfits.compatibility,
    }


def frame(columns: Columns) -> pd.DataFrame:
    """Built from blocks, since the constructor's checks would take a tenth of a request."""
    blocks = [(_typed(*column), np.array([at])) for at, column in enumerate(columns.items())]
    rows = pd.RangeIndex(len(next(iter(columns.values()))))
    return create_dataframe_from_blocks(blocks, rows, pd.Index(_text(list(columns))))


def _typed(name: str, values: NDArray) -> Any:
    if name.endswith(("_is_new", "_is_owned")):
        return pd.array(values, "boolean") if None in values else values.astype(bool)[None]
    return _text(values) if values.dtype.kind in "OU" else values[None]


def _text(values: NDArray | list[str]) -> pd.arrays.ArrowStringArray:
    return pd.arrays.ArrowStringArray(pa.array(values, pa.large_string()), dtype=TEXT)


def roles_in(outfits: pd.DataFrame) -> list[str]:
    """The roles for which a table of outfits has a column."""
    return [role for role in ROLES if f"{role}_id" in outfits]


def percentile(values: NDArray, ordered: NDArray) -> Scores:
    """The percentage of `ordered` that is below each value, with ties counting half."""
    twice = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, side="right")
    return np.where(np.isnan(values), np.nan, 50 * twice / (len(ordered) or np.nan))


def _per_role(name: str, roles: Kind, values: NDArray) -> Columns:
    return {f"{ROLES[role]}_{name}": column for role, column in zip(roles, values.T, strict=True)}


def _ids(catalogue: Catalogue, garments: Positions) -> NDArray:
    return np.where(garments == EMPTY, np.array(None), catalogue.ids.to_numpy()[garments])


def _similarities(
    catalogue: Catalogue, some: Positions, others: Positions
) -> tuple[Floats, Floats]:
    vectors, images = catalogue.garments.vectors, catalogue.images
    return images[some] @ images[others].T, fixed_point.matrix(vectors[some], vectors[others])
