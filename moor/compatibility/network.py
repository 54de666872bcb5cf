"""The interface of a trained model's network, and the batch that its loss is given."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from moor.compatibility.inputs import Inputs, Shapes

BLOCK = 2048  # garments or pairs per pass, outside training

Positions = NDArray[np.int64]


@dataclass(frozen=True)
class Batch:
    """Training pairs, with inputs for the whole catalogue that were computed without them."""

    tops: Positions
    bottoms: Positions
    inputs: Inputs
    peers: "Peers"
    rng: np.random.Generator

    def encode(self, network: nn.Module, *groups: Positions) -> list[Tensor]:
        """The codes of each group of garments, from one pass over the distinct ones."""
        garments, places = np.unique(np.concatenate(groups), return_inverse=True)
        codes = network(self.inputs[garments]).float()
        codes = codes.index_select(0, torch.as_tensor(places, device=codes.device))
        return list(codes.split([len(group) for group in groups]))

    def random_like(self, garments: Positions) -> Positions:
        """For each garment, a random one of the same role and segment."""
        kind = self.peers.kind[garments]
        return self.peers.order[
            self.rng.integers(self.peers.starts[kind], self.peers.starts[kind + 1])
        ]

    def unlike(self, rows: Positions, columns: Positions) -> Tensor:
        """(rows, columns): where a column is no rival, being another segment's or the same garment."""
        kind = self.peers.kind
        mask = (kind[rows, None] != kind[columns]) | (rows[:, None] == columns)
        return torch.as_tensor(mask, device=self.inputs.role.device)

    def softmax_loss(self, own: Tensor, rivals: Tensor, true: Positions, pool: Positions) -> Tensor:
        """Cross-entropy of the `true` garments' logits against those of their rivals in `pool`."""
        rivals = rivals.masked_fill(self.unlike(true, pool), -torch.inf)
        return -torch.cat([own[:, None], rivals], dim=1).log_softmax(dim=1)[:, 0].mean()


class Peers:
    """The catalogue grouped by segment and role."""

    def __init__(self, segment: Positions, is_top: NDArray[np.bool_]) -> None:
        self.kind = 2 * segment + is_top
        self.order = np.argsort(self.kind, kind="stable")
        self.starts = np.concatenate([[0], np.bincount(self.kind).cumsum()])


class Network(nn.Module):
    """`forward` gives each garment a code, and `score` compares a top's code with a bottom's."""

    pairwise: ClassVar[bool] = False  # whether `score` is more than a dot product

    def __init__(self, shapes: Shapes, categories: int, settings: Any) -> None:
        super().__init__()
        self.shapes, self.categories, self.settings = shapes, categories, settings

    def loss(self, batch: Batch) -> Tensor:
        raise NotImplementedError

    def score(self, tops: Tensor, bottoms: Tensor) -> Tensor:
        return (tops * bottoms).sum(dim=1)

    def serve(self, inputs: Inputs) -> Tensor:
        """The codes that are stored, and that `score` is given outside training."""
        return torch.cat([self(inputs[at : at + BLOCK]) for at in range(0, len(inputs), BLOCK)])

    @torch.no_grad()
    def score_pairs(
        self, codes: Tensor, tops: Positions, bottoms: Positions
    ) -> NDArray[np.float32]:
        scores = np.empty(len(tops), np.float32)
        for start in range(0, len(tops), BLOCK):
            rows = slice(start, start + BLOCK)
            scores[rows] = self.score(codes[tops[rows]], codes[bottoms[rows]]).cpu().numpy()
        return scores
