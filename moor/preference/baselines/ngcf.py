"""Neural graph collaborative filtering (Wang et al. 2019)."""

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch import nn
from torch.nn import functional as F

from moor.preference.baselines.adjacency import Propagate, bipartite, normalised
from moor.preference.baselines.pairwise import Pairwise, PairwiseSettings, fit_pairwise
from moor.preference.towers import Towers, embedding
from moor.task import Fitted, Task

DROPOUT = 0.1


class Settings(PairwiseSettings):
    layers: int = Field(default=3, ge=1, description="Propagation layers")
    learning_rate: PositiveFloat = 0.03
    l2: NonNegativeFloat = 5
    batches: PositiveInt = 3
    epochs: PositiveInt = 200  # with many shoppers, it is still gaining at 50
    patience: PositiveInt = 12


class NGCF(Pairwise):
    def __init__(self, task: Task, settings: Settings) -> None:
        super().__init__()
        width, self.sizes = settings.dimensions, task.history.shape
        self.graph = normalised(bipartite(task.history))
        self.nodes = embedding(sum(self.sizes), width, 0.01)
        self.bias = embedding(self.sizes[1], 1, 0)
        self.sums = nn.ModuleList(nn.Linear(width, width) for _ in range(settings.layers))
        self.products = nn.ModuleList(nn.Linear(width, width) for _ in range(settings.layers))

    def forward(self) -> Towers:
        outputs: list[torch.Tensor] = [self.nodes]
        nodes = outputs[0]
        for of_sum, of_product in zip(self.sums, self.products, strict=True):
            around = Propagate.apply(self.graph, nodes)
            nodes = F.leaky_relu(of_sum(around + nodes) + of_product(around * nodes), 0.2)
            nodes = F.dropout(nodes, DROPOUT, self.training)
            outputs.append(F.normalize(nodes))
        shoppers, garments = torch.cat(outputs, 1).split(self.sizes)
        return Towers(shoppers, garments, self.bias)


def fit(task: Task, settings: Settings) -> Fitted:
    return fit_pairwise(NGCF, task, settings)
