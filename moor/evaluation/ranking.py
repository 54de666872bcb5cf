"""Top-K lists and their metrics."""

import numpy as np
from numpy.typing import NDArray


def top_k(scores: NDArray[np.float32], k: int, lots: NDArray[np.int64]) -> NDArray[np.intp]:
    """Positions of the `k` best scores, best first. Of tied scores, the lowest lot wins."""
    k = min(k, len(scores))
    # The k-th best of these groups' maxima is a floor that few scores reach, and is found in one
    # quick pass, where partitioning all the scores takes several.
    groups = min(max(4 * k, 512), len(scores))
    grouped = len(scores) // groups * groups
    table = scores[:grouped].reshape(-1, groups)
    peaks = table.max(0)
    floor = np.partition(peaks, -k)[-k]
    columns = np.flatnonzero(peaks >= floor)
    rows, places = np.nonzero(table.take(columns, 1) >= floor)
    rest = grouped + np.flatnonzero(scores[grouped:] >= floor)
    best = np.concatenate([rows * groups + columns[places], rest])
    return best[np.lexsort((lots[best], -scores[best]))[:k]]


def list_metrics(hits: NDArray[np.bool_], wanted: NDArray[np.int64]) -> dict[str, np.ndarray]:
    """HR, Recall and NDCG of each list.

    `hits` is (lists, K). `wanted` is the number of right answers of each list, at least 1.
    """
    k = hits.shape[1]
    gains = 1 / np.log2(np.arange(k) + 2)
    return {
        "HR": hits.any(1),
        "Recall": hits.sum(1) / wanted,
        "NDCG": hits @ gains / np.cumsum(gains)[np.minimum(wanted, k) - 1],
    }
