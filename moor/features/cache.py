"""Encoded photos or texts by content digest, in files that are written whole and never changed."""

import json
import uuid
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file


class Cache:
    """One modality of one encoder. Several runs may add to the folder at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def missing(self, digests: Sequence[str]) -> list[str]:
        """The distinct digests that are still to encode. "" stands for no content."""
        held = {digest for known in self._contents().values() for digest in known}
        return sorted(set(digests) - held - {""})

    def add(
        self, digests: Sequence[str], vectors: NDArray[np.float16], layers: NDArray[np.float16]
    ) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"{uuid.uuid4().hex}.partial"
        metadata = {"digests": json.dumps(list(digests))}
        save_file({"vectors": vectors, "layers": layers}, partial, metadata=metadata)
        partial.replace(partial.with_suffix(".safetensors"))

    def read(
        self, digests: Sequence[str]
    ) -> tuple[NDArray[np.float16], NDArray[np.float16], NDArray[np.bool_]]:
        """Vectors and layers with a row per digest, and which rows were found."""
        wanted = pd.Index(digests, dtype=object)
        vectors = np.zeros((len(wanted), 0), np.float16)
        layers = np.zeros((len(wanted), 0, 0), np.float16)
        found = np.zeros(len(wanted), bool)
        rows_of = pd.Series(np.arange(len(wanted))).groupby(wanted.to_numpy()).indices
        for path, known in self._contents().items():
            needed = [(row, rows_of[d]) for row, d in enumerate(known) if d in rows_of]
            if not needed:
                continue
            stored = load_file(path)
            if not found.any():
                vectors = np.zeros((len(wanted), *stored["vectors"].shape[1:]), np.float16)
                layers = np.zeros((len(wanted), *stored["layers"].shape[1:]), np.float16)
            for row, rows in needed:
                vectors[rows], layers[rows] = stored["vectors"][row], stored["layers"][row]
                found[rows] = True
        return vectors, layers, found

    def _contents(self) -> dict[Path, list[str]]:
        contents = {}
        for path in sorted(self.folder.glob("*.safetensors")):
            with safe_open(path, "numpy") as file:
                contents[path] = json.loads(file.metadata()["digests"])
        return contents
