"""LightGCN (He et al. 2020), from torch_geometric."""

from pydantic import Field, NonNegativeFloat
from torch_geometric.nn import models

from moor.preference.baselines.adjacency import bipartite, normalised
from moor.preference.baselines.pairwise import Pairwise, PairwiseSettings, fit_pairwise
from moor.preference.towers import Towers
from moor.task import Fitted, Task


class Settings(PairwiseSettings):
    layers: int = Field(default=3, ge=1, description="Propagation layers")
    l2: NonNegativeFloat = 0.3


class LightGCN(Pairwise):
    def __init__(self, task: Task, settings: Settings) -> None:
        super().__init__()
        self.sizes = task.history.shape
        self.graph = normalised(bipartite(task.history))  # once, rather than in every layer
        self.network = models.LightGCN(
            sum(self.sizes), settings.dimensions, settings.layers, normalize=False
        )

    def forward(self) -> Towers:
        return Towers(*self.network.get_embedding(self.graph).split(self.sizes))


def fit(task: Task, settings: Settings) -> Fitted:
    return fit_pairwise(LightGCN, task, settings)
