"""The exact search's index: each garment's best compatibility with each cluster of partners."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy import sparse
from tqdm import tqdm

from moor.data.tables import Tables
from moor.search import grid
from moor.search.outfits import Mask, Positions
from moor.search.settings import IndexSettings

FILE = "index.safetensors"
MAX_CENTRES = 512  # per segment and role, so that the index grows linearly with a large catalogue
SAMPLE_PER_CENTRE = 48
ROUNDS = 10


class Index(NamedTuple):
    """Garments lie in slots, cluster after cluster. A cluster has one segment and one role."""

    vectors: grid.Vectors  # (garments, dimensions), by position
    order: Positions  # (slots,): the position of the garment in each slot
    starts: Positions  # (clusters + 1,): each cluster's first slot
    is_top: Mask  # (clusters,)
    rivals: Positions  # (clusters, 2): the range of clusters in its segment's other role
    offsets: Positions  # (clusters + 1,): where each cluster's part of `bounds` starts
    bounds: NDArray[np.float32]  # per cluster, (members, rivals): best compatibility with a rival
    best: NDArray[np.float32]  # (slots,): best compatibility with any partner
    peak: NDArray[np.float32]  # (clusters,): the highest `best` of its members

    @classmethod
    def load(cls, folder: Path) -> "Index":
        return cls(**load_file(folder / FILE))

    def bounds_of(self, cluster: int) -> NDArray[np.float32]:
        members = self.starts[cluster + 1] - self.starts[cluster]
        return self.bounds[self.offsets[cluster] : self.offsets[cluster + 1]].reshape(members, -1)

    def slots(self, cluster: int) -> slice:
        return slice(self.starts[cluster], self.starts[cluster + 1])


def build_index(
    tables: Tables, vectors: NDArray[np.float32], settings: IndexSettings, seed: int, out: Path
) -> None:
    """Write the index of a catalogue whose compatibility is the dot product of `vectors`."""
    index = make_index(grid.snap(vectors), tables.is_top, tables.codes("segment"), settings, seed)
    out.mkdir(parents=True, exist_ok=True)
    save_file(index._asdict(), out / FILE)


def make_index(
    vectors: grid.Vectors, is_top: Mask, segment: Positions, settings: IndexSettings, seed: int
) -> Index:
    index = _lay_out(vectors, is_top, segment, settings.cluster_size, np.random.default_rng(seed))
    slotted = vectors[index.order].astype(np.float32)
    for tops in tqdm(np.flatnonzero(index.is_top), desc="Index", unit="cluster", delay=2):
        rows = slotted[index.slots(tops)] * grid.UNIT
        for column, bottoms in enumerate(range(*index.rivals[tops])):
            block = rows @ slotted[index.slots(bottoms)].T
            index.bounds_of(tops)[:, column] = block.max(1)
            index.bounds_of(bottoms)[:, tops - index.rivals[bottoms, 0]] = block.max(0)
    for cluster in range(len(index.is_top)):
        index.best[index.slots(cluster)] = index.bounds_of(cluster).max(1, initial=-np.inf)
        index.peak[cluster] = index.best[index.slots(cluster)].max()
    return index


def _lay_out(
    vectors: grid.Vectors, is_top: Mask, segment: Positions, size: int, rng: np.random.Generator
) -> Index:
    """The clusters, with room for their bounds."""
    group = 2 * segment + is_top
    clusters = [
        cluster
        for code in np.unique(group)
        for cluster in _clusters(vectors, np.flatnonzero(group == code), size, rng)
    ]
    groups = group[[members[0] for members in clusters]]
    rivals = np.searchsorted(groups, (groups ^ 1)[:, None] + [0, 1])
    sizes = np.array([len(members) for members in clusters])
    offsets = np.append(0, np.cumsum(sizes * (rivals[:, 1] - rivals[:, 0])))
    return Index(
        vectors=vectors,
        order=np.concatenate(clusters),
        starts=np.append(0, np.cumsum(sizes)),
        is_top=groups % 2 == 1,
        rivals=rivals,
        offsets=offsets,
        bounds=np.empty(offsets[-1], np.float32),
        best=np.empty(len(vectors), np.float32),
        peak=np.empty(len(clusters), np.float32),
    )


def _clusters(
    vectors: grid.Vectors, garments: Positions, size: int, rng: np.random.Generator
) -> list[Positions]:
    """Spherical k-means. It runs on the grid, so no thread count or processor changes it."""
    count = min(-(-len(garments) // size), MAX_CENTRES)
    sample = vectors[rng.permutation(garments)[: count * SAMPLE_PER_CENTRE]]
    centres = sample[:count]
    for _ in range(ROUNDS):
        nearest = _nearest(sample, centres)
        members = sparse.csr_array((np.ones(len(sample)), (nearest, np.arange(len(sample)))))
        sums = members @ sample
        centres = grid.snap(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1))
    nearest = _nearest(vectors[garments], centres)
    clusters = [garments[nearest == centre] for centre in np.unique(nearest)]
    largest = 4 * len(garments) // count  # garments without any data can share one vector
    return [part for whole in clusters for part in np.array_split(whole, -(-len(whole) // largest))]


def _nearest(vectors: grid.Vectors, centres: grid.Vectors) -> Positions:
    blocks = np.array_split(vectors, len(vectors) // 4096 + 1)
    return np.concatenate([grid.matrix(block, centres).argmax(1) for block in blocks])
