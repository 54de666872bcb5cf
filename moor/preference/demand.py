"""What sells now, and how much each of a shopper's purchases still says about them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from moor.arrays import Floats, Positions, Scores
from moor.data.tables import Tables

LATEST = 0.2  # the share of the dated rows that half-lives are chosen on
WINDOWS = 8  # most parts that those rows are cut into, each predicted from all rows before it
HALF_LIVES = (None, *(2.0 ** np.arange(9, -2, -1)).tolist())  # days; None never forgets
SMOOTHINGS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)  # imagined sales per garment
UNSOLD = 0.5  # added to each garment's sales, so that every share has a logarithm
CATEGORY_SALES = 5  # it takes about this many to tell that a category is in or out of season


@dataclass(frozen=True)
class Pace:
    """How fast a shop's sales and a shopper's purchases lose weight. Half-lives are in days."""

    sales_half_life: float | None = None
    smoothing: float = 1
    history_half_life: float | None = None


@dataclass(frozen=True)
class Purchases:
    """Rows of `Tables.interactions` as arrays. A row without a date has the median date."""

    shoppers: Positions  # -1 for a guest
    garments: Positions
    sales: Scores  # 1 for a known shopper, however often they chose the garment
    days: Scores
    shape: tuple[int, int]

    @classmethod
    def of(cls, tables: Tables, *splits: str) -> Purchases:
        rows = tables.interactions
        rows = rows[rows["split"].isin(splits)]
        days = (pd.to_datetime(rows["time"]) - pd.Timestamp(0)).dt.days.astype(float)
        # A few mistyped years must not make every real purchase look old.
        days = days.clip(upper=days.quantile(0.999, "lower"))
        return cls(
            tables.shoppers(rows["user_id"]),
            tables.positions(rows["item_id"]),
            np.where(rows["user_id"].isna(), rows["count"], 1.0),
            days.fillna(days.quantile(0.5, "lower")).fillna(0).to_numpy(),
            (len(tables.user_ids), len(tables.items)),
        )

    @property
    def today(self) -> float:
        return float(self.days.max(initial=0))

    def between(self, start: float = -np.inf, stop: float = np.inf) -> Purchases:
        kept = (self.days >= start) & (self.days < stop)
        columns = self.shoppers[kept], self.garments[kept], self.sales[kept], self.days[kept]
        return Purchases(*columns, self.shape)

    def latest(self) -> Iterator[tuple[Purchases, Purchases]]:
        """Windows of the latest rows, each after all the rows before it."""
        shares = np.linspace(1 - LATEST, 1, WINDOWS, endpoint=False)
        starts = np.unique(np.quantile(self.days, shares, method="lower"))
        for start, stop in pairwise([*starts[starts > self.days.min()], np.inf]):
            yield self.between(stop=start), self.between(start, stop)

    def sold(self, half_life: float | None = None) -> Floats:
        """Each garment's sales, with older ones counting less."""
        weights = self.sales * fading(self.today - self.days, half_life)
        return np.bincount(self.garments, weights, self.shape[1]).astype(np.float32)

    def histories(self, half_life: float | None = None) -> sparse.csr_matrix:
        """Each known shopper's garments, with older ones counting less.

        Age runs from the shopper's own last purchase, so a long absence erases nothing. A row's
        weights add up to the number of garments that it is worth (Kish's effective size).
        """
        known = self.shoppers >= 0
        rows = pd.Series(self.days[known]).groupby([self.shoppers[known], self.garments[known]])
        days = rows.max()
        shoppers, garments = (days.index.get_level_values(level).to_numpy() for level in (0, 1))
        ages = days.groupby(shoppers).transform("max") - days
        weights = np.maximum(fading(ages.to_numpy(), half_life), 1e-6)
        weights *= np.bincount(shoppers, weights)[shoppers]
        weights /= np.bincount(shoppers, fading(2 * ages.to_numpy(), half_life))[shoppers]
        return sparse.csr_matrix((weights, (shoppers, garments)), self.shape, np.float32)


def fading[Days: (float, Scores)](age: Days, half_life: float | None) -> Days:
    return 0.5 ** (age / (half_life or np.inf))


def categories(items: pd.DataFrame) -> Positions:
    return items.groupby(["role", "category"]).ngroup().to_numpy()


def log_shares(sales: Floats) -> Floats:
    return np.log((sales + UNSOLD) / (sales + UNSOLD).sum(), dtype=np.float32)


def season(total: Floats, recent: Floats, category: Positions) -> Floats:
    """The log of how much better than usual each garment's category is selling now."""
    found, usual = (np.bincount(category, sales) for sales in (recent, total))
    expected = usual * found.sum() / (usual.sum() or 1)
    ratios = (found + CATEGORY_SALES) / (expected + CATEGORY_SALES)
    return np.log(ratios, dtype=np.float32)[category]


def selling_now(total: Floats, recent: Floats, category: Positions, pace: Pace) -> Floats:
    """The log of each garment's share of the next sales.

    Most garments sell too seldom for their recent sales to tell. So imagined sales are added, in
    proportion to a garment's sales of all time and to how well its category is selling now.
    """
    if pace.sales_half_life is None:
        return log_shares(total)
    usual = np.exp(log_shares(total) + season(total, recent, category))
    sales = recent + pace.smoothing * len(usual) * usual / usual.sum()
    return np.log(sales / sales.sum(), dtype=np.float32)


def sales_pace(purchases: Purchases, category: Positions) -> Pace:
    """The half-life and smoothing under which the latest sales were likeliest."""
    paces = [Pace(half_life, smoothing) for half_life in HALF_LIVES for smoothing in SMOOTHINGS]
    likelihoods = np.zeros(len(paces))
    for before, window in purchases.latest():
        recent, sold = {days: before.sold(days) for days in HALF_LIVES}, window.sold()
        likelihoods += [
            sold @ selling_now(recent[None], recent[pace.sales_half_life], category, pace)
            for pace in paces
        ]
    return paces[likelihoods.argmax()]


@dataclass(frozen=True)
class Demand:
    """The shop's sales as a model last saw them. Each array has a number per garment."""

    pace: Pace
    day: float
    total: Floats
    recent: Floats
    now: Floats  # log shares of the next sales: the shop's taste
    season: Floats

    @classmethod
    def of(cls, purchases: Purchases, category: Positions, pace: Pace) -> Demand:
        sales = purchases.sold(), purchases.sold(pace.sales_half_life)
        return cls.of_sales(*sales, category, pace, purchases.today)

    @classmethod
    def of_sales(
        cls, total: Floats, recent: Floats, category: Positions, pace: Pace, day: float
    ) -> Demand:
        now = selling_now(total, recent, category, pace)
        return cls(pace, day, total, recent, now, season(total, recent, category))
