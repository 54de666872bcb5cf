"""What a garment is in itself, as arrays: its photo, its text and its attributes."""

import json
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file
from sklearn.decomposition import PCA

from moor.arrays import Floats
from moor.features.store import Features

FILE = "content.safetensors"
TOWERS = ("image", "text")
SAMPLE = 20_000  # garments from which principal components are estimated
MAX_LABELS = 200  # the most common categories, and colours, that get an embedding


@dataclass(frozen=True)
class Content:
    """The scaling and vocabularies of one catalogue, which then apply to any garment."""

    arrays: dict[str, Floats]  # "<tower>.<scale>.mean" and ".basis"; a scale is a CLIP layer
    labels: dict[str, list[str]]
    encoder: str

    @classmethod
    def fit(cls, items: pd.DataFrame, features: Features, components: int | None) -> Content:
        arrays = {}
        for tower in TOWERS:
            rows = np.flatnonzero(getattr(features, f"has_{tower}"))[:SAMPLE]
            for number, scale in enumerate(_scales(features, tower) if len(rows) else []):
                sample = scale[rows].astype(np.float32)
                arrays[f"{tower}.{number}.mean"] = mean = sample.mean(axis=0)
                arrays[f"{tower}.{number}.basis"] = _basis(sample - mean, components)
        labels = {}
        for column in ("category", "colour"):
            counts = _tidy(items[column]).value_counts().drop("", errors="ignore").sort_index()
            labels[column] = counts.nlargest(MAX_LABELS).index.tolist()
        return cls(arrays, labels, features.encoder)

    @classmethod
    def load(cls, folder: Path) -> Content:
        with safe_open(folder / FILE, "numpy") as file:
            return cls(load_file(folder / FILE), **json.loads(file.metadata()["content"]))

    def save(self, folder: Path) -> None:
        words = json.dumps({"labels": self.labels, "encoder": self.encoder})
        save_file(self.arrays, folder / FILE, metadata={"content": words})

    def tower(self, tower: str, features: Features) -> Floats:
        """(garments, scales, width), with the global vector last. Zeros where it is absent."""
        count = sum(name.startswith(tower) for name in self.arrays) // 2
        bases = [self.arrays[f"{tower}.{number}.basis"] for number in range(count)]
        present = getattr(features, f"has_{tower}")
        width = max((basis.shape[-1] for basis in bases), default=0)
        values = np.zeros((len(present), count, width), np.float32)
        for rows in map(list, batched(np.flatnonzero(present), SAMPLE, strict=False)):
            for number, (basis, scale) in enumerate(zip(bases, _scales(features, tower))):  # noqa: B905 (no bases if unused)
                centred = scale[rows] - self.arrays[f"{tower}.{number}.mean"]
                scaled = centred @ basis if basis.ndim == 2 else centred * basis
                values[rows, number, : basis.shape[-1]] = scaled
        return values

    def codes(self, column: str, items: pd.DataFrame) -> NDArray[np.int64]:
        """Each garment's place among the known labels; -1 for any other."""
        return pd.Index(self.labels[column], dtype="str").get_indexer(_tidy(items[column]))

    def attributes(self, items: pd.DataFrame) -> Floats:
        """One-hot category and colour, then the hue as a point on a circle."""
        angle = np.radians(items["hue"].to_numpy(float))
        blocks = [
            self.codes(column, items)[:, None] == np.arange(len(known))
            for column, known in self.labels.items()
        ]
        circle = np.nan_to_num(np.column_stack([np.cos(angle), np.sin(angle)]))
        return np.hstack([*blocks, circle], dtype=np.float32)


def _scales(features: Features, tower: str) -> list[NDArray[np.float16]]:
    return [*getattr(features, f"{tower}_layers").swapaxes(0, 1), getattr(features, tower)]


def _basis(centred: Floats, components: int | None) -> Floats:
    """A map to features of mean variance 1: a matrix, or a factor per feature."""
    floor = 1e-10  # about float16's rounding, which must not be blown up into a signal
    if components is None:
        return np.full(centred.shape[1], (centred.var() + floor) ** -0.5, np.float32)
    count = min(components, len(centred) - 1, centred.shape[1])
    if not count or not centred.any():
        return np.zeros((centred.shape[1], 1), np.float32)
    pca = PCA(count, svd_solver="covariance_eigh").fit(centred)
    # Half whitened: the first few components would otherwise drown the details in the rest.
    spread = np.sqrt(pca.explained_variance_ + floor)
    return np.ascontiguousarray(pca.components_.T / np.sqrt(spread * spread.mean()), np.float32)


def _tidy(labels: pd.Series) -> pd.Series:
    return labels.astype("str").fillna("").str.strip().str.casefold()
