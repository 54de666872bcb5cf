"""Neural collaborative filtering (He et al. 2017): a weighted product beside an MLP."""

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import nn

from moor.preference.baselines.pairwise import Pairwise, PairwiseSettings, fit_pairwise
from moor.preference.towers import MlpHead, Towers, embedding
from moor.task import Fitted, Task


class Settings(PairwiseSettings):
    dimensions: PositiveInt = 32  # in each of the two branches
    learning_rate: PositiveFloat = 0.01
    batches: PositiveInt = 8
    patience: PositiveInt = 15


class NCF(Pairwise):
    def __init__(self, task: Task, settings: Settings) -> None:
        super().__init__()
        width = settings.dimensions
        self.shoppers, self.garments = (
            embedding(count, width, 0.01) for count in task.history.shape
        )
        self.mlp_shoppers, self.mlp_garments = (
            embedding(n, width, 0.01) for n in task.history.shape
        )
        self.product_weights = nn.Parameter(torch.ones(width))
        self.mlp = MlpHead(width)

    def forward(self) -> Towers:
        hidden = self.mlp(self.mlp_shoppers, self.mlp_garments)
        return Towers(
            torch.cat([self.shoppers * self.product_weights, hidden.shoppers], 1),
            torch.cat([self.garments, hidden.garments], 1),
            head=hidden.head,
        )


def fit(task: Task, settings: Settings) -> Fitted:
    return fit_pairwise(NCF, task, settings)
