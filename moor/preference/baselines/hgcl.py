"""Heterogeneous graph contrastive learning (Chen et al. 2023), on HGUP's similarity edges."""

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional as F

from moor.arrays import Positions
from moor.preference.baselines.adjacency import Propagate, bipartite, normalised
from moor.preference.baselines.pairwise import Pairwise, PairwiseSettings, fit_pairwise
from moor.preference.settings import PreferenceSettings
from moor.preference.similarity import similar_garments, similar_shoppers
from moor.preference.towers import Towers, bpr_loss, embedding, rows
from moor.task import Fitted, Task

RANK = 3
SIDE_SHARE = 0.2
TEMPERATURE = 0.5
CONTRASTED = 1024  # nodes of each kind in a step's contrastive loss


class Settings(PairwiseSettings):
    dimensions: PositiveInt = 32
    learning_rate: PositiveFloat = 0.03
    l2: NonNegativeFloat = 3
    layers: int = Field(default=2, ge=1, description="Propagation layers")
    contrast: float = Field(default=0.1, ge=0, description="Weight of the contrastive loss")


class Transfer(nn.Module):
    """A low-rank map of the side view, made for each node from what surrounds it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.down, self.up = (
            nn.Sequential(nn.Linear(3 * width, width), nn.PReLU(), nn.Linear(width, RANK * width))
            for _ in range(2)
        )

    def forward(self, side: Tensor, context: Tensor) -> Tensor:
        down, up = (
            F.normalize(mlp(context)).unflatten(1, (RANK, -1)) for mlp in (self.down, self.up)
        )
        return side + ((down * side[:, None]).sum(2, keepdim=True) * up).sum(1)


class HGCL(Pairwise):
    def __init__(self, task: Task, settings: Settings) -> None:
        super().__init__()
        self.settings, self.sizes, width = settings, task.history.shape, settings.dimensions
        defaults = PreferenceSettings()
        shoppers = similar_shoppers(task.history, defaults)
        garments = similar_garments(task.history, task.tables.items, defaults)
        links = sparse.block_diag([shoppers, garments], "csr")
        self.side_graph = normalised((links + links.T + sparse.eye(sum(self.sizes))).sign())
        self.graph = normalised(bipartite(task.history))
        self.nodes = embedding(sum(self.sizes), width, 0.01)
        self.bias = embedding(self.sizes[1], 1, 0)
        self.gates = nn.ModuleList(nn.Linear(width, width) for _ in self.sizes)
        self.transfers = nn.ModuleList(Transfer(width) for _ in self.sizes)

    def views(self) -> list[tuple[Tensor, Tensor]]:
        """The interaction view and the side view of the shoppers, then of the garments."""
        kinds = zip(self.gates, self.nodes.split(self.sizes), strict=True)
        nodes: Tensor = self.nodes
        side = torch.cat([ids * gate(ids).sigmoid() for gate, ids in kinds])
        main_total, side_total = nodes, side
        for _ in range(self.settings.layers):
            nodes, side = Propagate.apply(self.graph, nodes), Propagate.apply(self.side_graph, side)
            main_total = main_total + F.normalize(nodes)
            side_total = side_total + F.normalize(side)
            nodes = side = (nodes + side) / 2
        main, side = (total / (self.settings.layers + 1) for total in (main_total, side_total))
        with torch.no_grad():
            context = torch.cat([side, main, Propagate.apply(self.graph, main)], 1)
        parts = (x.split(self.sizes) for x in (main, side, context))
        return [
            (m, transfer(s, c)) for transfer, m, s, c in zip(self.transfers, *parts, strict=True)
        ]

    def forward(self) -> Towers:
        return self.towers(self.views())

    def loss(
        self, task: Task, shoppers: Positions, garments: Positions, rng: np.random.Generator
    ) -> Tensor:
        views = self.views()
        loss = bpr_loss(self.towers(views), shoppers, garments, task.history, rng)
        for both, batch in zip(views, (shoppers, garments), strict=True):
            nodes = np.unique(batch[:CONTRASTED])
            main, side = (F.normalize(rows(view, nodes)) for view in both)
            info_nce = -(main @ side.T / TEMPERATURE).log_softmax(1).diagonal().mean()
            loss = loss + self.settings.contrast * info_nce
        return loss

    def towers(self, views: list[tuple[Tensor, Tensor]]) -> Towers:
        shoppers, garments = (main.lerp(side, SIDE_SHARE) for main, side in views)
        return Towers(shoppers, garments, self.bias)


def fit(task: Task, settings: Settings) -> Fitted:
    return fit_pairwise(HGCL, task, settings)
