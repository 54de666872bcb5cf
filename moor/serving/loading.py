"""Reads what an engine needs from the folders that have been built, and lines it up by id."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from moor.arrays import Positions
from moor.compatibility.scorer import learnt_roles, load_vectors
from moor.data.photos import Photos
from moor.data.settings import HarmonySettings
from moor.data.tables import Tables
from moor.errors import MoorError
from moor.features.settings import FeatureSettings
from moor.features.store import load_array
from moor.preference import scorer
from moor.roles import PAIR, Kind, kinds_named
from moor.search import fixed_point
from moor.search.index import Index
from moor.search.settings import SearchSettings
from moor.serving.catalogue import Catalogue
from moor.serving.held import HeldFolder
from moor.serving.shoppers import Shoppers


@dataclass(frozen=True)
class Loaded:
    """Everything is in memory or open, so it outlives the folders that it came from."""

    tables: Tables
    catalogue: Catalogue
    texts: NDArray  # CLIP's vector of each garment's text
    photos: Photos
    shoppers: Shoppers
    compatibility: HeldFolder | None
    popular_match: bool  # whether compatibility also counts how often a garment is styled
    learnt: Kind  # the roles that the compatibility model knows
    index: Index | None
    kinds: tuple[Kind, ...] | None
    search: SearchSettings
    encoder: FeatureSettings
    harmony: HarmonySettings
    seed: int


def load_stages(
    data: Path,
    features: Path | None,
    preference: Path | None,
    compatibility: Path | None,
    index: Path | None,
    settings: dict[str, Any],
) -> Loaded:
    tables = Tables.load(data)
    vectors = np.zeros((len(tables.items), 0), np.int16)
    images: NDArray = np.zeros((len(tables.items), 0), np.float16)
    texts = images
    if features:
        ids = tables.item_ids.tolist()
        images, texts = (load_array(features, name, ids) for name in ("image", "text"))
    if compatibility:
        stored = load_vectors(compatibility)
        order = _order("compatibility model", stored.item_ids, len(stored.vectors), tables)
        vectors = fixed_point.snap(stored.vectors[order])
    catalogue = Catalogue.of(tables, vectors, images.astype(np.float32))
    photos = Photos(data)
    photos.get("")  # opens the file
    search = SearchSettings(**settings.get("search", {}))
    return Loaded(
        tables=tables,
        catalogue=catalogue,
        texts=texts,
        photos=photos,
        shoppers=_shoppers(preference, tables, search.lift, settings.get("data", {})),
        compatibility=HeldFolder(compatibility) if compatibility else None,
        index=_fitting(Index.load(index), catalogue) if index and compatibility else None,
        popular_match=bool(settings.get("compatibility", {}).get("versatility")),
        learnt=learnt_roles(compatibility),
        kinds=kinds_named(settings["pieces"]) if settings.get("pieces") else None,
        search=search,
        encoder=FeatureSettings(**settings.get("features", {})),
        harmony=HarmonySettings(**settings.get("data", {}).get("harmony", {})),
        seed=settings.get("seed", 0),
    )


def _shoppers(
    folder: Path | None, tables: Tables, lift: float | None, data_settings: dict[str, Any]
) -> Shoppers:
    if folder is None:
        return Shoppers(tables, None, slice(None), lift)
    model = scorer.load(folder)
    if not model.user_ids:  # format 1 went by the order of the rows that it was trained on
        trained_on = tables.all_as_training() if data_settings.get("refit") else tables
        model = replace(model, user_ids=tuple(trained_on.user_ids))
    order = _order("preference model", model.item_ids, model.history.shape[1], tables)
    return Shoppers(tables, model, order, lift)


def _order(part: str, ids: Sequence[str], size: int, tables: Tables) -> Positions | slice:
    """Where a part has each garment of the catalogue. Format 1 has no ids, and the same order."""
    wanted = tables.item_ids.tolist()
    if size == len(wanted):
        if not len(ids) or list(ids) == wanted:
            return slice(None)
        if (order := pd.Index(ids).get_indexer(tables.item_ids)).min() >= 0:
            return order
    raise MoorError(f"The {part} and the catalogue hold different garments. Run: moor run update")


def _fitting(index: Index, catalogue: Catalogue) -> Index | None:
    """An index of other vectors, roles or segments is dropped, and made again when it is needed."""
    garments, sizes = catalogue.garments, np.diff(index.starts)
    if index.order.max(initial=-1) >= len(garments.role):
        return None
    roles = np.where(index.is_first, *PAIR).repeat(sizes)
    paired = np.flatnonzero(index.partners[:, 0] < index.partners[:, 1])
    segments = garments.segment[index.order[index.starts[:-1]]]
    fits = (
        len(index.order) == garments.in_role[list(PAIR)].sum()
        and np.array_equal(garments.vectors[index.order], index.members)
        and np.array_equal(garments.role[index.order], roles)
        and np.array_equal(garments.segment[index.order], segments.repeat(sizes))
        and np.array_equal(segments[paired], segments[index.partners[paired, 0]])
    )
    return index if fits else None
