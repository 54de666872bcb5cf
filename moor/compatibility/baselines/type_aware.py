"""Type-Aware-Net (Vasileva et al. 2018): a distance in a subspace for each pair of categories."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from moor.compatibility.baselines.embedding import GarmentEmbedding
from moor.compatibility.batch import Batch
from moor.compatibility.descent import descend
from moor.compatibility.inputs import Inputs, Shapes
from moor.compatibility.network import Network
from moor.compatibility.settings import NetworkSettings, Width
from moor.task import Fitted, Task

MARGIN = 0.3
ALIGNMENT = 0.05
SPARSITY = 5e-4


class Settings(NetworkSettings):
    width: Width = 64


class TypeAware(Network):
    pairwise = True

    def __init__(self, shapes: Shapes, categories: int, settings: Settings) -> None:
        super().__init__(shapes, categories, settings)
        width = settings.width
        self.embed = GarmentEmbedding(shapes, width, self.dropout, settings.memory)
        self.head = nn.Sequential(
            nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        # A pair of categories learns its change to the shared mask, so unseen ones fall back on it.
        self.shared = nn.Parameter(torch.ones(width))
        self.changes = nn.Parameter(torch.zeros(categories**2, width))

    def forward(self, inputs: Inputs) -> Tensor:
        """The general embedding, then the category."""
        embedded = self.embed(inputs)
        return torch.cat(
            [(embedded + self.head(embedded)).float(), inputs.category[:, None]], dim=1
        )

    def score(self, first: Tensor, second: Tensor) -> Tensor:
        mask = self._mask(first, second)
        one, other = (normalize(codes[:, :-1] * mask, dim=1) for codes in (first, second))
        return -(one - other).norm(dim=1)

    def loss(self, batch: Batch) -> Tensor:
        pairs = batch.rng.permuted(batch.pairs, axis=1)  # either garment may be the anchor
        anchors, true, wrong = batch.encode(self, *pairs.T, batch.random_like(pairs[:, 1]))
        triplet = (MARGIN + self.score(anchors, wrong) - self.score(anchors, true)).relu().mean()
        sparsity = SPARSITY * self._mask(anchors, true).sum(dim=1).mean()
        misalignment = self.embed.misalignment(batch.inputs[batch.garments], MARGIN)
        return triplet + sparsity + ALIGNMENT * misalignment

    def _mask(self, first: Tensor, second: Tensor) -> Tensor:
        low, high = torch.stack([first[:, -1], second[:, -1]]).detach().long().aminmax(dim=0)
        return (self.shared + self.changes.index_select(0, low * self.categories + high)).relu()


def fit(task: Task, settings: Settings) -> Fitted:
    return descend(TypeAware, task, settings)
