"""The index's layout: each segment's garments of either role, in clusters of similar vectors."""

import numpy as np
from scipy import sparse

from moor.arrays import Positions
from moor.roles import PAIR, Kind
from moor.search import fixed_point
from moor.search.index import Index
from moor.search.settings import IndexSettings

MAX_CENTRES = 512  # per segment and role, so that the index grows linearly with a large catalogue
SAMPLE_PER_CENTRE = 48
ROUNDS = 10


def lay_out(
    vectors: fixed_point.Vectors,
    role: Positions,
    segment: Positions,
    settings: IndexSettings,
    seed: int,
    kind: Kind = PAIR,
) -> Index:
    """An index whose `bounds`, `best` and `peak` are still empty."""
    rng, size = np.random.default_rng(seed), settings.cluster_size
    group = np.where(np.isin(role, kind), 2 * segment + (role == kind[0]), -1)
    clusters = [
        cluster
        for code in np.unique(group[group >= 0])
        for cluster in _clusters(vectors, np.flatnonzero(group == code), size, rng)
    ]
    groups = group[[members[0] for members in clusters]]
    partners = np.searchsorted(groups, (groups ^ 1)[:, None] + [0, 1])
    sizes = np.array([len(members) for members in clusters], np.int64)
    empty = np.empty(0, np.float32)
    order = np.concatenate([group[:0], *clusters])
    return Index(
        members=vectors[order],
        order=order,
        starts=np.append(0, np.cumsum(sizes)),
        is_first=groups % 2 == 1,
        partners=partners,
        offsets=np.append(0, np.cumsum(sizes * (partners[:, 1] - partners[:, 0]))),
        bounds=empty,
        best=empty,
        peak=empty,
    )


def _clusters(
    vectors: fixed_point.Vectors, garments: Positions, size: int, rng: np.random.Generator
) -> list[Positions]:
    """Spherical k-means. It runs on the grid, so no thread count or processor changes it."""
    count = min(-(-len(garments) // size), MAX_CENTRES)
    sample = vectors[rng.permutation(garments)[: count * SAMPLE_PER_CENTRE]]
    centres = sample[:count]
    for _ in range(ROUNDS):
        nearest = _nearest(sample, centres)
        members = sparse.csr_array((np.ones(len(sample)), (nearest, np.arange(len(sample)))))
        sums = members @ sample
        centres = fixed_point.snap(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1))
    nearest = _nearest(vectors[garments], centres)
    clusters = [garments[nearest == centre] for centre in np.unique(nearest)]
    largest = 4 * len(garments) // count  # garments without any data can share one vector
    return [part for whole in clusters for part in np.array_split(whole, -(-len(whole) // largest))]


def _nearest(vectors: fixed_point.Vectors, centres: fixed_point.Vectors) -> Positions:
    blocks = np.array_split(vectors, len(vectors) // 4096 + 1)
    return np.concatenate([fixed_point.matrix(block, centres).argmax(1) for block in blocks])
