"""Which garments look the same, and which are colourways of one product."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from moor.arrays import Floats, Mask, Positions

COLOURWAYS = 2  # the most of one product in a list


@dataclass(frozen=True)
class Lookalikes:
    images: Floats  # a unit vector per photo, and zeros for a garment without one
    threshold: float
    product: Positions

    def likeness(self, garment: int, others: Positions) -> Floats:
        """The cosine of its photo with each of theirs; always 1 with itself."""
        return np.where(others == garment, 1, self.images[others] @ self.images[garment])

    def alike(self, garment: int, others: Positions) -> Mask:
        return self.likeness(garment, others) >= self.threshold

    def twins(self, garment: int) -> Mask:
        """The garment and its look-alikes, in the whole catalogue."""
        twins = self.images @ self.images[garment] >= self.threshold
        twins[garment] = True
        return twins

    def blind(self) -> Lookalikes:
        """The same catalogue, in which a garment is like itself alone."""
        return replace(self, images=self.images[:, :0], threshold=1)

    def within_colourways(self, garments: Positions) -> bool:
        """Whether one list may hold all of these."""
        products = Counter(self.product[list(set(garments.tolist()))].tolist())
        return max(products.values(), default=0) <= COLOURWAYS
