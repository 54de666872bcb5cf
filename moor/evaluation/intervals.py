"""Bootstrap intervals, in the columns that every table uses."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

RESAMPLES = 1000


def interval(
    name: str, statistic: Callable[[NDArray[np.int64]], float], units: int, seed: int = 0
) -> dict[str, float]:
    """`statistic` of all units as `name`, with its 95% bounds as `name_low` and `name_high`.

    `statistic` takes the positions of the units (shoppers, or pairs) to compute it on.
    """
    return _interval(name, np.arange(units), statistic, seed)


def mean_interval(name: str, values: ArrayLike) -> dict[str, float]:
    """The interval of a mean over units. Units whose value is NaN are left out."""
    known = np.asarray(values, float)
    return _interval(name, known[~np.isnan(known)], np.mean, 0)


def _interval(
    name: str, units: NDArray[Any], statistic: Callable[..., Any], seed: int
) -> dict[str, float]:
    """SciPy takes many resamples at once if `statistic` has an `axis`."""
    value = low = high = statistic(units) if len(units) else np.nan
    if len(units) > 1:
        low, high = stats.bootstrap(
            (units,), statistic, n_resamples=RESAMPLES, batch=50, method="percentile", rng=seed
        ).confidence_interval
    return {name: float(value), f"{name}_low": float(low), f"{name}_high": float(high)}
