"""Bi-LSTM (Han et al. 2017): an outfit is a sequence, read down from the top and up again."""

from math import log

import numpy as np
import torch
from torch import Tensor, nn

from moor.arrays import Floats, Positions
from moor.compatibility.baselines.embedding import GarmentEmbedding
from moor.compatibility.batch import Batch
from moor.compatibility.descent import descend
from moor.compatibility.inputs import Inputs, Shapes
from moor.compatibility.network import Network
from moor.compatibility.settings import NetworkSettings, Width
from moor.task import Fitted, Task

MARGIN = 0.2
POOL = 512  # garments of each role that normalise the probabilities


class Settings(NetworkSettings):
    width: Width = 64


class BiLSTM(Network):
    pairwise = True

    def __init__(self, shapes: Shapes, categories: int, settings: Settings) -> None:
        super().__init__(shapes, categories, settings)
        self.embed = GarmentEmbedding(shapes, settings.width, self.dropout, settings.memory)
        self.down, self.up = (
            nn.LSTM(settings.width, settings.width, batch_first=True) for _ in range(2)
        )
        self.pools: dict[int, Tensor] = {}

    def forward(self, inputs: Inputs) -> Tensor:
        """A garment's embedding, then its role."""
        return torch.cat([self.embed(inputs).float(), inputs.role[:, None]], dim=1)

    def loss(self, batch: Batch) -> Tensor:
        groups = batch.sequences()
        codes, *sequences = batch.encode(self, batch.garments, *groups)
        states = torch.cat([self._states(pieces).flatten(0, 1) for pieces in sequences])
        true = np.concatenate([pieces[:, _predicted(pieces.shape[1])] for pieces in groups], None)
        misalignment = self.embed.misalignment(batch.inputs[batch.garments], MARGIN)
        return 2 * batch.contrast(states, true, codes[:, :-1]) + misalignment

    def score_outfits(self, codes: Tensor, outfits: Positions) -> Floats:
        roles = codes[:, -1]  # the catalogue's order is a shuffle, so its first rows are a sample
        self.pools = {int(role): codes[roles == role][:POOL, :-1] for role in roles.unique()}
        return super().score_outfits(codes, outfits)

    def score_whole(self, pieces: Tensor) -> Tensor:
        """The mean log probability of each next garment, relative to a guess among its pool."""
        pieces = pieces.take_along_dim(pieces[:, :, -1:].argsort(dim=1), dim=1)
        states, true = self._states(pieces), pieces[:, _predicted(pieces.shape[1])]
        logits = (states * true[:, :, :-1]).sum(dim=2)
        for role, pool in self.pools.items():
            asked = true[:, :, -1] == role
            logits[asked] -= (states[asked] @ pool.T).logsumexp(dim=1) - log(len(pool))
        return logits.mean(dim=1)

    def _states(self, pieces: Tensor) -> Tensor:
        """The states that predict the `_predicted` pieces: (outfits, steps, width)."""
        down, up = self.down(pieces[:, :-1, :-1])[0], self.up(pieces[:, 1:, :-1].flip(1))[0]
        return torch.cat([down, up], dim=1).float()


def _predicted(size: int) -> list[int]:
    """The second piece to the last, and then the last but one to the first."""
    return [*range(1, size), *range(size - 2, -1, -1)]


def fit(task: Task, settings: Settings) -> Fitted:
    return descend(BiLSTM, task, settings)
