"""Bootstrap intervals, in the columns that every table uses."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000


def interval(
    name: str, statistic: Callable[[NDArray[np.int64]], float], units: int, seed: int = 0
) -> dict[str, float]:
    """`statistic` of all units as `name`, with its 95% bounds as `name_low` and `name_high`.

    `statistic` takes the positions of the units (shoppers, or pairs) to compute it on.
    """
    value = low = high = np.nan
    if units:
        rng = np.random.default_rng(seed)
        value = statistic(np.arange(units))
        draws = [statistic(rng.integers(units, size=units)) for _ in range(RESAMPLES)]
        low, high = np.percentile(draws, [2.5, 97.5])
    return {name: float(value), f"{name}_low": float(low), f"{name}_high": float(high)}


def mean_interval(name: str, values: ArrayLike) -> dict[str, float]:
    """The interval of a mean over units. Units whose value is NaN are left out."""
    known = np.asarray(values, float)
    known = known[~np.isnan(known)]
    return interval(name, lambda units: known[units].mean(), len(known))
