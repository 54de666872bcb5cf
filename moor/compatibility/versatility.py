"""How readily a garment is styled at all, apart from what it is styled with."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from moor.compatibility.batch import Batch
from moor.compatibility.inputs import Inputs, Shapes
from moor.compatibility.usage import COUNTS

EXTRA = 4  # dimensions that the term takes in a garment's vector
LIMIT = 3.0  # in logits, so that no bestseller outweighs every mismatch
TOP_SHARE = 0.25  # the top is usually the given garment, so its term counts for less
PENALTY = 0.25  # on the squared weights of everything but the counts

# Adam moves every parameter at one pace. These factors hurry the few counts and slow the rest.
COUNT_PACE, OTHER_PACE = 10.0, 0.1


class Versatility(nn.Module):
    """A log-linear model, per role, of how often a garment is in pairs that it has not seen."""

    def __init__(self, shapes: Shapes) -> None:
        super().__init__()
        self.counted = "collaborative" in shapes
        features = sum(torch.Size(shape).numel() for shape in shapes.values()) + 1
        self.weights = nn.Parameter(torch.zeros(features, 2))
        self.counts = nn.Parameter(torch.zeros(COUNTS, 2))

    def forward(self, inputs: Inputs) -> Tensor:
        """Logits: (garments, 1)."""
        both = OTHER_PACE * inputs.flat() @ self.weights
        if self.counted:
            counts = inputs.values["collaborative"][:, -COUNTS:]
            both = both + COUNT_PACE * (counts - 1) @ self.counts
        return both.gather(1, inputs.role[:, None])

    def loss(self, batch: Batch) -> Tensor:
        """Tell each pair's garments from random ones of their role and segment."""
        true = np.concatenate([batch.tops, batch.bottoms])
        own, rival = batch.encode(self, true, batch.random_like(true))
        penalty = PENALTY * (OTHER_PACE * self.weights).square().sum()
        return 2 * softplus(rival - own).mean() + penalty

    def fold_into(self, vectors: Tensor, inputs: Inputs, weight: Tensor) -> Tensor:
        """Longer unit vectors, whose cosine rises with `vectors`' cosine + weight × both logits.

        Each role's logit meets the other role's constant. A slack dimension of its own, which
        the other role leaves at zero, then makes all lengths equal.
        """
        is_top = inputs.role[:, None].bool()
        x = (self(inputs) / LIMIT).tanh() * torch.where(is_top, TOP_SHARE, 1)
        one, zero, slack = torch.ones_like(x), torch.zeros_like(x), (1 - x**2).sqrt()
        extra = torch.where(
            is_top, torch.cat([x, one, slack, zero], dim=1), torch.cat([one, x, zero, slack], dim=1)
        )
        gain = weight * LIMIT
        return torch.cat([vectors, extra * gain.sqrt()], dim=1) / (1 + 2 * gain).sqrt()
