"""HGUP's network: gated inputs, HGT layers, layer fusion and the head (equations 4 to 6)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from moor.arrays import Floats
from moor.preference.hgup.graph import Graph
from moor.preference.hgup.layer import Edges, Layer
from moor.preference.settings import PreferenceSettings
from moor.preference.towers import MlpHead, Towers, embedding, rows

DEGREE_SCALES = np.array([1, 3, 10, 30, 100])


class DotHead(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.shopper = nn.Linear(width, width)
        self.garment = nn.Linear(width, width)
        self.bias = nn.Linear(width, 1)
        for linear in self.shopper, self.garment:
            nn.init.eye_(linear.weight)

    def forward(self, shoppers: Tensor, garments: Tensor) -> Towers:
        return Towers(self.shopper(shoppers), self.garment(garments), self.bias(garments))


class HGUP(nn.Module):
    content: Tensor

    def __init__(self, graph: Graph, content: Floats, settings: PreferenceSettings) -> None:
        super().__init__()
        self.graph, self.settings, width = graph, settings, settings.dimensions
        self.register_buffer("content", torch.as_tensor(content), persistent=False)
        # Without ids, all garments share one embedding.
        self.garment_ids = embedding(len(graph.garments) if settings.garment_ids else 1, width)
        self.shopper_ids = embedding(len(graph.shopper_degrees), width)
        self.category_ids = embedding(graph.edges[-1].shape[0], width)
        self.shopper_degree = embedding(len(DEGREE_SCALES), width)
        self.garment_degree = embedding(len(DEGREE_SCALES), width)
        self.projection = embedding(content.shape[1], width)
        self.gate = nn.Linear(2 * width, width)
        self.layers = nn.ModuleList(Layer(width, settings.heads) for _ in range(settings.layers))
        self.fusion = nn.Parameter(torch.zeros(settings.layers))
        self.head = MlpHead(width) if settings.head == "mlp" else DotHead(width)

    def forward(self, graph: Graph | None = None) -> Towers:
        """Vectors of the shoppers and garments in `graph`; by default, in the whole graph."""
        graph = graph or self.graph
        nodes, edges = self.inputs(graph), Edges(graph, self.content.device)
        outputs = []
        for layer in self.layers:
            nodes = {
                node: F.dropout(x, self.settings.dropout, self.training)
                for node, x in nodes.items()
            }
            nodes = layer(nodes, edges)
            outputs.append(nodes)
        if self.settings.layer_fusion:  # equation 5
            shares = self.fusion.softmax(0)[:, None, None]
            nodes = {n: (shares * torch.stack([out[n] for out in outputs])).sum(0) for n in nodes}
        return self.head(nodes["shopper"], nodes["garment"])

    def inputs(self, graph: Graph) -> dict[str, Tensor]:
        garments = rows(self.garment_ids, graph.garments % len(self.garment_ids))
        if self.content.shape[1]:
            whole = len(graph.garments) == len(self.content)  # which would be a large copy
            content = self.content if whole else rows(self.content, graph.garments)
            content = content @ self.projection
            gate = self.gate(torch.cat([garments, content], 1)).sigmoid()
            garments = gate * garments + (1 - gate) * content
        shoppers: Tensor = self.shopper_ids
        if self.settings.degrees:
            shoppers = shoppers + self._levels(graph.shopper_degrees) @ self.shopper_degree
            garments = garments + self._levels(graph.garment_degrees) @ self.garment_degree
        return {"shopper": shoppers, "garment": garments, "category": self.category_ids}

    def _levels(self, degrees: np.ndarray) -> Tensor:
        """Attention averages over neighbours, so only these inputs tell how many there are."""
        levels = degrees[:, None] / (degrees[:, None] + DEGREE_SCALES)
        return torch.as_tensor(levels).to(self.content)
