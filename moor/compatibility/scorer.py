"""What a trained compatibility model is to its users: scores for garments given by position."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import combinations
from pathlib import Path
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from safetensors.numpy import load_file, save_file

from moor.arrays import Floats
from moor.roles import PAIR, ROLES, Kind

CARD = "model.json"
VECTORS = "vectors.safetensors"
BLOCK = 1024  # pairs whose vectors stay in the processor's cache


class Scorer(Protocol):
    """Higher is more compatible. A score does not depend on what else is asked.

    The garments of a pair or an outfit have different roles.
    """

    def matrix(self, first: ArrayLike, second: ArrayLike, /) -> Floats:
        """Every garment of `first` with every one of `second`: (first, second)."""

    def pairs(self, first: ArrayLike, second: ArrayLike, /) -> Floats:
        """Each garment with the one at the same place: (pairs,)."""

    def outfits(self, outfits: ArrayLike, /) -> Floats:
        """Each row of two garments or more, in which -1 is an empty place: (outfits,)."""


@dataclass(frozen=True)
class VectorScorer:
    """Scores are dot products. MMOC's vectors have unit length, so this is equation 18."""

    vectors: Floats  # (garments, dimensions)
    item_ids: Sequence[str] = ()  # of the rows; format 1 did not store them
    roles: Sequence[str] = ()

    def of(self, items: pd.DataFrame) -> VectorScorer:
        """The same vectors, known to be those of these garments."""
        return VectorScorer(self.vectors, items["item_id"].tolist(), items["role"].tolist())

    def matrix(self, first: ArrayLike, second: ArrayLike) -> Floats:
        return self._rows(first) @ self._rows(second).T

    def pairs(self, first: ArrayLike, second: ArrayLike) -> Floats:
        first, second = np.asarray(first), np.asarray(second)
        scores = np.empty(len(first), self.vectors.dtype)
        for block in (slice(at, at + BLOCK) for at in range(0, len(first), BLOCK)):
            ends = self._rows(first[block]), self._rows(second[block])
            scores[block] = np.einsum("pd,pd->p", *ends)
        return scores

    def outfits(self, outfits: ArrayLike) -> Floats:
        """The mean over each outfit's pairs."""
        outfits = np.asarray(outfits, np.int64)
        total, count = np.zeros((2, len(outfits)), np.float32)
        for first, second in combinations(outfits.T, 2):
            both = (first >= 0) & (second >= 0)
            total[both] += self.pairs(first[both], second[both])
            count += both
        return total / count

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        names = np.frombuffer(json.dumps([self.item_ids, self.roles]).encode(), np.uint8)
        vectors = np.ascontiguousarray(self.vectors, np.float32)
        save_file({"vectors": vectors, "garments": names}, folder / VECTORS)

    def _rows(self, garments: ArrayLike) -> Floats:
        return self.vectors[np.asarray(garments, np.int64)]


def load_vectors(folder: Path) -> VectorScorer:
    """The scorer of a model whose score is a dot product, such as MMOC."""
    stored = load_file(folder / VECTORS)
    names = json.loads(stored["garments"].tobytes()) if "garments" in stored else []
    return VectorScorer(stored["vectors"], *names)


def load(folder: Path) -> Scorer:
    """The scorer of any trained model. Only a network that reads them together needs torch."""
    if not (folder / CARD).exists() or not json.loads((folder / CARD).read_bytes())["pairwise"]:
        return load_vectors(folder)
    return import_module("moor.compatibility.network_scorer").load(folder)


def learnt_roles(folder: Path | None) -> Kind:
    """The roles that a network was trained on. Any other model takes them all."""
    if not folder or not (folder / CARD).exists():
        return tuple(range(len(ROLES)))
    names = json.loads((folder / CARD).read_bytes())["settings"].get("roles")
    return tuple(map(ROLES.index, names)) if names else PAIR  # format 1 names none
