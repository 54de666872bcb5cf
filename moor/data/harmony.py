"""The paper's six colour-harmony types (its Figure 4)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moor.data.settings import HarmonySettings

HARMONIES = ("Monochromatic", "Similar", "Analogous", "Contrasting", "Complementary", "Neutral")


def harmony(top_hue: ArrayLike, bottom_hue: ArrayLike, settings: HarmonySettings) -> NDArray:
    """Each pair's type, by the angle between its hues. A NaN hue makes the pair Neutral."""
    turn = (np.asarray(top_hue, float) - np.asarray(bottom_hue, float)) % 360
    angle = np.minimum(turn, 360 - turn)
    kind = np.where(np.isnan(angle), len(HARMONIES) - 1, np.searchsorted(settings.limits, angle))
    return np.array(HARMONIES, dtype=object)[kind]
