"""The exact search's index: each garment's best compatibility with each cluster of partners."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from moor.arrays import Mask, Positions
from moor.search import fixed_point

FILE = "index.safetensors"
FORMAT_1_NAMES = {"rivals": "partners", "is_top": "is_first"}


class Index(NamedTuple):
    """For one pair of roles, whose garments lie in slots, cluster after cluster.

    A cluster has one segment and one role.
    """

    members: fixed_point.Vectors  # (slots, dimensions): the vector in each slot
    order: Positions  # (slots,): the position of the garment in each slot
    starts: Positions  # (clusters + 1,): each cluster's first slot
    is_first: Mask  # (clusters,): whether it has the first of the two roles
    partners: Positions  # (clusters, 2): the range of clusters in its segment's other role
    offsets: Positions  # (clusters + 1,): where each cluster's part of `bounds` starts
    bounds: NDArray[
        np.float32
    ]  # per cluster, (members, partners): best compatibility with a partner cluster
    best: NDArray[np.float32]  # (slots,): best compatibility with any partner
    peak: NDArray[np.float32]  # (clusters,): the highest `best` of its members

    @classmethod
    def load(cls, folder: Path) -> Index:
        arrays = load_file(folder / FILE)
        if "vectors" in arrays:  # format 1 has them by position
            arrays["members"] = arrays.pop("vectors")[arrays["order"]]
        return cls(**{FORMAT_1_NAMES.get(name, name): array for name, array in arrays.items()})

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        save_file(self._asdict(), folder / FILE)

    def bounds_of(self, cluster: int) -> NDArray[np.float32]:
        members = self.starts[cluster + 1] - self.starts[cluster]
        return self.bounds[self.offsets[cluster] : self.offsets[cluster + 1]].reshape(members, -1)

    def slots(self, cluster: int) -> slice:
        return slice(self.starts[cluster], self.starts[cluster + 1])
