"""How much shoppers in general like each garment."""

import numpy as np
from numpy.typing import NDArray

from moor.preference.scorer import Scorer

CROWD = 100  # shoppers who stand for all of them
ROUNDING = np.float32(1e-5)  # scored alone, one of the crowd must still reach their own scores

# By default a garment is personal to 30% of shoppers, or to fewer where the catalogue is so large
# that each shopper still has about 3,000 to choose from.
LEAST_SHARE = 0.7
CHOICE = 3000


def personal_bar(model: Scorer, share: float | None, seed: int) -> NDArray[np.float32]:
    """For each garment, the preference that this share of shoppers stays below."""
    shoppers, garments = model.history.shape
    if share == 0:
        return np.zeros(garments, np.float32)
    share = share or max(LEAST_SHARE, 1 - CHOICE / garments)
    scores = model.scores(np.random.default_rng(seed).permutation(shoppers)[:CROWD])
    scores.sort(axis=0)
    return scores[int(share * len(scores))] - ROUNDING
