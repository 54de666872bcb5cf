"""One scale for two scores in different units."""

from dataclasses import dataclass

import numpy as np

from moor.arrays import Scores
from moor.search.outfits import Outfits
from moor.search.query import Query


@dataclass(frozen=True)
class Scale:
    """0 is a typical outfit of the catalogue, and 1 is the best that the shopper can have.

    A front's own range would not do: it is zero for a front of one outfit.
    """

    typical: Scores  # (preference, compatibility)
    best: Scores

    @classmethod
    def of(cls, query: Query, outfits: Outfits) -> Scale:
        typical = np.array(
            [query.preference.mean(), query.garments.typical_compatibility(query.kind)]
        )
        best = outfits.scores.max(0)
        # Filters can leave only outfits that are worse than a typical one.
        return cls(np.minimum(typical, np.minimum(outfits.scores.min(0), best - 1e-3)), best)

    def __call__(self, scores: Scores) -> Scores:
        return (scores - self.typical) / (self.best - self.typical)

    def weights(self, balance: float) -> Scores:
        """What `utility` multiplies the two scores by."""
        return [balance, 1 - balance] / (self.best - self.typical)

    def utility(self, outfits: Outfits, balance: float) -> Scores:
        """The weighted sum, from compatibility alone (`balance` 0) to preference alone (1)."""
        typical, best = self.typical.tolist(), self.best.tolist()
        liking = (outfits.preference - typical[0]) * (balance / (best[0] - typical[0]))
        match = (outfits.compatibility - typical[1]) * ((1 - balance) / (best[1] - typical[1]))
        return liking + match

    def ranked(self, outfits: Outfits, balance: float, k: int | None = None) -> Outfits:
        """All, or the best `k`, best first. At an end of `balance`, the other score breaks ties."""
        if len(outfits) < 2:
            return outfits[:k]
        utility = self.utility(outfits, balance)
        if k and k < len(outfits):
            contenders = utility >= np.partition(utility, -k)[-k]
            outfits, utility = outfits[contenders], utility[contenders]
        return outfits[np.lexsort((-self.utility(outfits, 0.5), -utility))[:k]]
