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
TOP_SHARE = 0.25
PENALTY = 1.0


class Versatility(nn.Module):
    """A log-linear model of how often a garment is in held-out pairs, per role."""

    def __init__(self, shapes: Shapes) -> None:
        super().__init__()
        self.counted = "collaborative" in shapes
        features = sum(torch.Size(shape).numel() for shape in shapes.values()) + 1
        self.weights = nn.Parameter(torch.zeros(features, 2))
        self.counts = nn.Parameter(torch.zeros(COUNTS, 2))

    def forward(self, inputs: Inputs) -> Tensor:
        both = inputs.flat() @ self.weights * 0.1
        if self.counted:
            both = both + (inputs.values["collaborative"][:, -COUNTS:] - 1) @ self.counts * 10
        return both.gather(1, inputs.role[:, None])

    def loss(self, batch: Batch) -> Tensor:
        """Tell each pair's garments from random ones of their role and segment."""
        true = np.concatenate([batch.tops, batch.bottoms])
        own, rival = batch.encode(self, true, batch.random_like(true))
        return 2 * softplus(rival - own).mean() + PENALTY * (self.weights * 0.1).square().sum()

    def fold_into(self, vectors: Tensor, inputs: Inputs, weight: Tensor) -> Tensor:
        is_top = inputs.role[:, None].bool()
        x = (self(inputs) / LIMIT).tanh() * torch.where(is_top, TOP_SHARE, 1)
        one, zero, slack = torch.ones_like(x), torch.zeros_like(x), (1 - x**2).sqrt()
        extra = torch.where(
            is_top, torch.cat([x, one, slack, zero], dim=1), torch.cat([one, x, zero, slack], dim=1)
        )
        gain = weight * LIMIT
        return torch.cat([vectors, extra * gain.sqrt()], dim=1) / (1 + 2 * gain).sqrt()
