"""Photos and texts to features: the frozen encoder behind equation 8."""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import batched
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from tqdm import tqdm

from moor.arrays import Floats
from moor.data.photos import Photos
from moor.data.tables import Tables
from moor.digest import digest_value
from moor.features.cache import Cache
from moor.features.settings import FeatureSettings
from moor.features.store import Features
from moor.features.weights import Weights, find_weights

if TYPE_CHECKING:
    from moor.features.clip import Clip

RECIPE = 1  # part of the cache's key: raise it when the same input would give other features
BATCH = 32

log = logging.getLogger(__name__)
_loading = Lock()


def encode_catalogue(
    tables: Tables,
    photos: Photos,
    settings: FeatureSettings,
    cache: Path,
    scratch: Path | None = None,
) -> Features:
    """Every garment's features. Only photos and texts that `cache` lacks are encoded.

    `scratch` is as in `Cache.read`.
    """
    read = fill_cache(tables, photos, settings, cache)
    return read(scratch)


def fill_cache(
    tables: Tables,
    photos: Photos,
    settings: FeatureSettings,
    cache: Path,
    shard: int = 0,
    shards: int = 1,
) -> Callable[[Path | None], Features]:
    """Encode one shard of what `cache` lacks. Returns a reader of every garment's features."""
    weights = find_weights(settings)
    # A cache may hold a bare file's photos scaled as the model's first tag has them.
    key = [RECIPE, weights.name, *["scaling checked"] * weights.bare]
    folder = cache / digest_value(key)[:16]
    image_cache, text_cache = Cache(folder / "image"), Cache(folder / "text")
    photo_digests = tables.items["photo"].tolist()
    texts = list(map(garment_text, tables.items["title"], tables.items["description"], strict=True))
    text_digests = [text and digest_value(text) for text in texts]
    new_photos, new_texts = (
        [digest for digest in missing if int(digest, 16) % shards == shard]
        for missing in (image_cache.missing(photo_digests), text_cache.missing(text_digests))
    )

    if new_photos or new_texts:
        log.info("Encoding %d photos and %d texts", len(new_photos), len(new_texts))
    if new_photos:
        _encode_photos(_clip(weights), photos, new_photos, image_cache)
    if new_texts:
        text_of = dict(zip(text_digests, texts, strict=True))
        _encode_texts(_clip(weights), [text_of[digest] for digest in new_texts], text_cache)
    return lambda scratch: Features(
        *image_cache.read(photo_digests, scratch),
        *text_cache.read(text_digests, scratch),
        weights.name,
    )


def encode_garment(photo: bytes | None, text: str, settings: FeatureSettings) -> Features:
    """One garment from outside the catalogue. `photo` comes from `normalise_photo`."""
    weights, none, text = find_weights(settings), Features.absent(1), garment_text(text)
    image = none.image, none.image_layers, none.has_image
    words = none.text, none.text_layers, none.has_text
    if photo:
        image = *_clip(weights).photos([photo], rows=1), np.ones(1, bool)
    if text:
        clip = _clip(weights)
        words = *clip.texts([text], clip.lengths([text])[0], rows=1), np.ones(1, bool)
    return Features(*image, *words, weights.name)


def photo_vectors(jpegs: Sequence[bytes], settings: FeatureSettings) -> Floats:
    """The global vectors of one or more photos from `normalise_photo`, without the cache."""
    clip = _clip(find_weights(settings))
    batches = batched(jpegs, BATCH, strict=False)
    return np.concatenate([clip.photos(b, len(b))[0] for b in batches], dtype=np.float32)


def text_vectors(texts: Sequence[str], settings: FeatureSettings) -> Floats:
    """The global vectors of one or more short texts, such as prompts, without the cache."""
    clip = _clip(find_weights(settings))
    batches = batched(texts, BATCH, strict=False)
    vectors = [clip.texts(b, max(clip.lengths(b)), len(b))[0] for b in batches]
    return np.concatenate(vectors, dtype=np.float32)


def _clip(weights: Weights) -> Clip:
    with _loading:  # or each of a server's first requests would load a copy
        return _loaded(weights)


@lru_cache(maxsize=1)
def _loaded(weights: Weights) -> Clip:
    from moor.features.clip import Clip  # seconds of imports that a full cache does not need

    return Clip(weights)


def _encode_photos(clip: Clip, photos: Photos, digests: list[str], cache: Cache) -> None:
    stream = tqdm(photos.many(digests), "Photos", total=len(digests), unit="photo")
    for batch in batched(stream, BATCH, strict=False):
        names, contents = zip(*batch, strict=True)
        with clip.in_bulk:
            encoded = clip.photos(contents, BATCH)
        cache.add(names, *encoded)


def _encode_texts(clip: Clip, texts: list[str], cache: Cache) -> None:
    lengths = [
        length for batch in batched(texts, BATCH, strict=False) for length in clip.lengths(batch)
    ]
    with tqdm(desc="Texts", total=len(texts), unit="text") as bar:
        for length, alike in pd.Series(texts).groupby(np.array(lengths)):
            for batch in batched(alike, BATCH, strict=False):
                cache.add([digest_value(text) for text in batch], *clip.texts(batch, length, BATCH))
                bar.update(len(batch))


def garment_text(*parts: str) -> str:
    return ". ".join(" ".join(part.split()) for part in parts if part.strip())
