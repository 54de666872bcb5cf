"""A step's training pairs, and the random garments that serve as their negatives."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from moor.compatibility.inputs import Inputs

RARE = 3  # garments in fewer pairs than this may be drawn more often

Positions = NDArray[np.int64]


class Rivals:
    """Draws negatives for one fold, from the same segment and role.

    The draw is uniform, with one exception. A catalogue made from outfits lists an unworn garment
    only because a held-out outfit has it, so "in no training pair" would predict "in a test pair".
    A model that learnt this would look good and rank unknown garments above proven ones. So where
    rarer garments are in the fold's pairs more often than commoner ones, they are also drawn more
    often, by the factor that cancels it.
    """

    def __init__(self, kind: Positions, degree: Positions, pairs: Positions) -> None:
        """`kind` is 2 × segment + is_top. `degree` counts a garment's pairs outside the fold."""
        level = kind % 2 * (RARE + 1) + np.minimum(degree, RARE)
        garments, uses = (
            np.bincount(levels, minlength=2 * (RARE + 1)).reshape(2, -1)
            for levels in (level, level[pairs.ravel()])
        )
        rate = (uses + 1) / (garments + len(kind) / pairs.size)  # a level may be almost empty
        rate[garments == 0] = rate.max()
        monotone = np.minimum.accumulate(rate[:, ::-1], axis=1)[:, ::-1]
        weights = (rate / monotone).ravel()[level]
        self.kind, self.order = kind, np.argsort(kind, kind="stable")
        self.edges = np.concatenate([[0], weights[self.order].cumsum()])
        self.starts = np.concatenate([[0], np.bincount(kind).cumsum()])

    def draw(self, garments: Positions, rng: np.random.Generator) -> Positions:
        first, end = self.starts[self.kind[garments]], self.starts[self.kind[garments] + 1]
        points = rng.uniform(self.edges[first], self.edges[end])
        return self.order[np.minimum(np.searchsorted(self.edges, points, "right"), end) - 1]


@dataclass(frozen=True)
class Batch:
    """Training pairs, with inputs for the whole catalogue that were computed without them."""

    tops: Positions
    bottoms: Positions
    inputs: Inputs
    rivals: Rivals
    rng: np.random.Generator

    def encode(self, network: nn.Module, *groups: Positions) -> list[Tensor]:
        """The codes of each group of garments, from one pass over the distinct ones."""
        garments, places = np.unique(np.concatenate(groups), return_inverse=True)
        codes = network(self.inputs[garments]).float()
        codes = codes.index_select(0, torch.as_tensor(places, device=codes.device))
        return list(codes.split([len(group) for group in groups]))

    def random_like(self, garments: Positions) -> Positions:
        """For each garment, a random one of the same role and segment."""
        return self.rivals.draw(garments, self.rng)

    def softmax_loss(self, own: Tensor, others: Tensor, true: Positions, pool: Positions) -> Tensor:
        """Cross-entropy of the `true` garments' logits against (true, pool) logits of others.

        A garment of another segment is no rival, and nor is the true garment itself.
        """
        kind = self.rivals.kind
        unlike = (kind[true, None] != kind[pool]) | (true[:, None] == pool)
        others = others.masked_fill(torch.as_tensor(unlike, device=own.device), -torch.inf)
        logits = torch.cat([own[:, None], others], dim=1)
        return nn.functional.cross_entropy(logits, torch.zeros_like(own, dtype=torch.int64))
