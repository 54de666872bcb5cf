"""Photos and texts to features, beside a stock open_clip loop in float32. Loading is not timed."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import Mock, patch

import numpy as np
import open_clip
import pandas as pd
import torch
from PIL import Image, ImageOps

from benchmarks.timing import Row, inputs, timed
from moor.data.photos import Photos, normalise_photo, write_photos
from moor.data.tables import Tables
from moor.device import best_device, fastest_dtype, gains_from_int8
from moor.features import clip, encode
from moor.features.settings import DEFAULT_MODEL, DEFAULT_WEIGHTS, FeatureSettings
from moor.features.store import Features
from moor.results.release import Release

SAMPLE = 384
PEER = "open_clip, float32"


def encoding(release: Release) -> Iterator[Row]:
    """On a seeded sample of the JPEG files in the results' source, and of its garments' texts."""
    rng, tables = np.random.default_rng(0), inputs(release)[0]
    files = sorted(Path(release.settings("source")).rglob("*.jpg"))
    files = [files[n] for n in rng.permutation(len(files))[:SAMPLE]]
    joined = map(
        encode.garment_text, tables.items["title"], tables.items["description"], strict=True
    )
    texts = [text for text in dict.fromkeys(joined) if text][:SAMPLE]

    model, _, transform = open_clip.create_model_and_transforms(DEFAULT_MODEL, DEFAULT_WEIGHTS)
    model, tokenizer = model.eval().to(best_device()), open_clip.get_tokenizer(DEFAULT_MODEL)

    def pixels(batch: Sequence[Path], fit: Callable[[Any], Any] = Image.open) -> torch.Tensor:
        return torch.stack([transform(fit(file)) for file in batch])

    photo_seconds, _ = timed(partial(_stock, model.encode_image, pixels, files))
    text_seconds, text_vectors = timed(partial(_stock, model.encode_text, tokenizer, texts))
    # The stock transform crops and ours pads, so the cosine needs a second pass on padded photos.
    photo_vectors = _stock(model.encode_image, partial(pixels, fit=_padded), files)

    device = best_device()
    best = fastest_dtype(device), gains_from_int8(device)
    for dtype, int8 in dict.fromkeys([best, (torch.float32, False)]):
        encode._loaded.cache_clear()
        choices = {"fastest_dtype": Mock(return_value=dtype)}
        with patch.multiple(clip, **choices, gains_from_int8=Mock(return_value=int8)):
            _ours(tables, files[:1], [])  # loads the model
        name = "int8" if int8 else str(dtype).removeprefix("torch.")
        seconds, features = timed(partial(_ours, tables, files, []))
        note = _agreement(features.image, photo_vectors)
        yield Row(f"{len(files)} photos, {name}", PEER, photo_seconds, seconds, note)
        if not int8:  # which is for photos alone
            seconds, features = timed(partial(_ours, tables, [], texts))
            note = _agreement(features.text, text_vectors)
            yield Row(f"{len(texts)} texts, {name}", PEER, text_seconds, seconds, note)


@torch.inference_mode()
def _stock(tower: Callable, write_split: Callable, values: Sequence[Any]) -> np.ndarray:
    batches = (values[at : at + encode.BATCH] for at in range(0, len(values), encode.BATCH))
    vectors = [tower(write_split(batch).to(best_device()), normalize=True) for batch in batches]
    return torch.cat(vectors).cpu().numpy()


def _ours(tables: Tables, files: list[Path], texts: list[str]) -> Features:
    """The workflow's whole path: normalising, storing, encoding, and the cache."""
    with tempfile.TemporaryDirectory() as scratch:
        jpegs, folder = [normalise_photo(file.read_bytes()) for file in files], Path(scratch)
        digests = [hashlib.sha256(jpeg).hexdigest() for jpeg in jpegs]
        write_photos(zip(digests, jpegs, strict=True), folder)
        items = pd.DataFrame({"photo": digests or "", "title": texts or "", "description": ""})
        shop = replace(tables, items=items), Photos(folder)
        return encode.encode_catalogue(*shop, FeatureSettings(), folder)


def _padded(file: Path) -> Image.Image:
    """An odd margin's spare pixel goes last, as in ours: CLIP notices a shift of one pixel."""
    photo = Image.open(file).convert("RGB")
    return ImageOps.pad(photo, (224, 224), color="white", centering=(0.499, 0.499))


def _agreement(ours: np.ndarray, stock: np.ndarray) -> str:
    cosines = (ours * stock).sum(1)
    return f"cosine: mean {cosines.mean():.4f}, least {cosines.min():.4f}"
