"""The index's bounds: the one step that scores every pair. Shards share it by clusters."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save_file
from tqdm import tqdm

from moor.arrays import Positions
from moor.roles import PAIR, Kind
from moor.search import fixed_point
from moor.search.clusters import lay_out
from moor.search.index import Index
from moor.search.settings import IndexSettings

FILE = "bounds.safetensors"


class Strip(NamedTuple):
    """The best compatibilities between a cluster of first pieces and its segment's second ones."""

    cluster: int
    of_firsts: NDArray[np.float32]  # (members, partner clusters)
    of_seconds: NDArray[np.float32]  # (the partner clusters' slots,)


def make_index(
    vectors: fixed_point.Vectors,
    role: Positions,
    segment: Positions,
    settings: IndexSettings,
    seed: int,
    kind: Kind = PAIR,
) -> Index:
    layout = lay_out(vectors, role, segment, settings, seed, kind)
    return with_bounds(layout, score_strips(layout))


def score_strips(
    layout: Index, shard: int = 0, shards: int = 1, xp: ModuleType = np, device: Any = "cpu"
) -> Iterator[Strip]:
    """One shard's strips. `xp` is NumPy or torch: in float32 both are exact, on any device.

    Garments with the same vector, as those without any data have, are scored once.
    """
    if xp is not np:
        xp.set_float32_matmul_precision("highest")  # a GPU's TF32 would make some bounds too low
    distinct, copies = [], []
    for cluster in range(len(layout.is_first)):
        members = layout.members[layout.slots(cluster)]
        rows = members.view(f"V{members[0].nbytes}")[:, 0]  # much faster than axis=0
        _, first, inverse = np.unique(rows, return_index=True, return_inverse=True)
        distinct.append(xp.asarray(members[first] / np.float32(fixed_point.STEPS), device=device))
        copies.append(xp.asarray(inverse, device=device))
    paired = layout.is_first & (layout.partners[:, 0] < layout.partners[:, 1])
    for firsts in tqdm(np.flatnonzero(paired)[shard::shards], "Index", unit="cluster", delay=2):
        of_firsts, of_seconds = [], []
        for seconds in range(*layout.partners[firsts]):
            block = distinct[firsts] @ distinct[seconds].T
            of_firsts.append(xp.amax(block, 1))
            of_seconds.append(xp.amax(block, 0)[copies[seconds]])
        parts = xp.stack(of_firsts, 1)[copies[firsts]], xp.concat(of_seconds)
        yield Strip(int(firsts), *(np.asarray(xp.asarray(part, device="cpu")) for part in parts))


def with_bounds(layout: Index, strips: Iterable[Strip]) -> Index:
    """The finished index, from the strips of all shards."""
    index = layout._replace(bounds=np.full(layout.offsets[-1], np.inf, np.float32))
    tables = [index.bounds_of(cluster) for cluster in range(len(index.is_first))]
    for firsts, of_firsts, of_seconds in strips:
        first, stop = index.partners[firsts]
        tables[firsts][:] = of_firsts
        columns = np.split(of_seconds, index.starts[first + 1 : stop] - index.starts[first])
        for table, column in zip(tables[first:stop], columns, strict=True):
            table[:, firsts - index.partners[first, 0]] = column
    best = np.concatenate([index.best[:0], *(table.max(1, initial=-np.inf) for table in tables)])
    return index._replace(best=best, peak=np.maximum.reduceat(best, index.starts[:-1]))


def save_strips(strips: Iterable[Strip], folder: Path) -> None:
    arrays: dict[str, NDArray[np.float32]] = {}
    for cluster, of_firsts, of_seconds in strips:
        arrays |= {f"{cluster}.firsts": of_firsts, f"{cluster}.seconds": of_seconds}
    save_file(arrays, folder / FILE)


def load_strips(folder: Path) -> Iterator[Strip]:
    with safe_open(folder / FILE, "numpy") as file:
        for cluster in {name.split(".")[0] for name in file.keys()}:  # noqa: SIM118 (not a dict)
            parts = (file.get_tensor(f"{cluster}.{side}") for side in ("firsts", "seconds"))
            yield Strip(int(cluster), *parts)
