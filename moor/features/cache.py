"""Encoded photos or texts by content digest, in files that are written whole and never changed."""

import json
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save_file

from moor.digest import digest_path


class Cache:
    """One modality of one encoder. Several runs may add to the folder at once.

    A file is named by its own digest. One that is damaged is passed over, and encoded again.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def missing(self, digests: Sequence[str]) -> list[str]:
        """The distinct digests that are still to encode. "" stands for no content."""
        held = {digest for known in self._contents(digests).values() for digest in known}
        return sorted(set(digests) - held - {""})

    def add(
        self, digests: Sequence[str], vectors: NDArray[np.float16], layers: NDArray[np.float16]
    ) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"{uuid.uuid4().hex}.partial"
        metadata = {"digests": json.dumps(list(digests))}
        save_file({"vectors": vectors, "layers": layers}, partial, metadata=metadata)
        partial.replace(self.folder / f"{digest_path(partial)}.safetensors")

    def read(
        self, digests: Sequence[str], scratch: Path | None = None
    ) -> tuple[NDArray[np.float16], NDArray[np.float16], NDArray[np.bool_]]:
        """Vectors and layers with a row per digest, and which rows were found.

        With `scratch`, they lie in nameless files in that folder, and so may outgrow the memory.
        """
        wanted = pd.Index(digests, dtype=object)
        vectors = np.zeros((len(wanted), 0), np.float16)
        layers = np.zeros((len(wanted), 0, 0), np.float16)
        found = np.zeros(len(wanted), bool)
        rows_of = pd.Series(np.arange(len(wanted))).groupby(wanted.to_numpy()).indices
        for path, known in self._contents(digests).items():
            needed = [(row, rows_of[d]) for row, d in enumerate(known) if d in rows_of]
            stored = load_file(path)
            if not found.any():
                vectors = _zeros((len(wanted), *stored["vectors"].shape[1:]), scratch)
                layers = _zeros((len(wanted), *stored["layers"].shape[1:]), scratch)
            for row, rows in needed:
                vectors[rows], layers[rows] = stored["vectors"][row], stored["layers"][row]
                found[rows] = True
        return vectors, layers, found

    def _contents(self, digests: Sequence[str]) -> dict[Path, list[str]]:
        """What each whole file holds, for those that hold any of `digests`."""
        contents, wanted = {}, set(digests)
        for path in sorted(self.folder.glob("*.safetensors")):
            with suppress(SafetensorError, ValueError), safe_open(path, "numpy") as file:
                known = json.loads(file.metadata()["digests"])
                if not wanted.isdisjoint(known) and _is_whole(path):
                    contents[path] = known
        return contents


def _zeros(shape: tuple[int, ...], scratch: Path | None) -> NDArray[np.float16]:
    if scratch is None:
        return np.zeros(shape, np.float16)
    with TemporaryFile(dir=scratch) as file:
        return np.asarray(np.memmap(file, np.float16, "w+", shape=shape))


def _is_whole(path: Path) -> bool:
    if len(path.stem) == 64:
        return digest_path(path) == path.stem
    # The caches of format 1 have random names. Damage shows there as a row of zeros.
    return all(array.view(np.uint16).any(axis=-1).all() for array in load_file(path).values())
