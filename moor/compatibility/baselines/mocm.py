"""A model in the style of MOCM (Song et al. 2023): a graph of both garments' modalities."""

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from moor.compatibility.baselines.embedding import GarmentEmbedding
from moor.compatibility.batch import Batch
from moor.compatibility.descent import descend
from moor.compatibility.inputs import Inputs, Shapes
from moor.compatibility.memory import Memory
from moor.compatibility.network import Network
from moor.compatibility.settings import NetworkSettings, Width
from moor.task import Fitted, Task


class Settings(NetworkSettings):
    width: Width = 64


class MOCM(Network):
    pairwise = True

    def __init__(self, shapes: Shapes, categories: int, settings: Settings) -> None:
        super().__init__(shapes, categories, settings)
        width = settings.width
        self.embed = GarmentEmbedding(shapes, width, self.dropout)
        self.memory = Memory(settings.memory, len(shapes) * width)
        self.same, self.other = nn.Linear(width, width), nn.Linear(width, width)
        self.head = nn.Sequential(
            nn.Linear(2 * len(shapes) * width, width), nn.ReLU(), nn.Linear(width, 1)
        )

    def forward(self, inputs: Inputs) -> Tensor:
        """A node per modality, side by side."""
        return self.memory(torch.cat(list(self.embed.parts(inputs).values()), dim=1), inputs.slot)

    def score(self, first: Tensor, second: Tensor) -> Tensor:
        # (2, pairs, modalities, width)
        nodes = torch.stack([first, second]).unflatten(2, (len(self.shapes), -1))
        partner = nodes.flip(0)
        rest = (partner.sum(dim=2, keepdim=True) - partner) / max(len(self.shapes) - 1, 1)
        one, other = nodes + (self.same(nodes * partner) + self.other(nodes * rest)).relu()
        pooled = torch.cat([(one + other) / 2, torch.maximum(one, other)], dim=2)
        return self.head(pooled.flatten(1))[:, 0].float()

    def loss(self, batch: Batch) -> Tensor:
        """Binary cross-entropy on the true pairs and as many with one garment changed."""
        pairs = batch.rng.permuted(batch.pairs, axis=1)
        given, true, wrong = batch.encode(self, *pairs.T, batch.random_like(pairs[:, 1]))
        return (softplus(-self.score(given, true)) + softplus(self.score(given, wrong))).mean()


def fit(task: Task, settings: Settings) -> Fitted:
    return descend(MOCM, task, settings)
