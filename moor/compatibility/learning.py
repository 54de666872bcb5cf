"""The one way in which every compatibility network is fed, trained and saved."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from math import ceil
from typing import Any, get_args

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from moor.compatibility.batch import Batch, Rivals
from moor.compatibility.content import Content
from moor.compatibility.inputs import Garments
from moor.compatibility.job import Job
from moor.compatibility.network import Network
from moor.compatibility.saved import save_network
from moor.compatibility.scorer import VectorScorer
from moor.compatibility.settings import Modality, NetworkSettings
from moor.compatibility.trials import auc, draw_trials
from moor.compatibility.usage import Usage
from moor.device import best_device, mixed_precision
from moor.errors import NotApplicable
from moor.training import best_epoch, fit

CURVE = "curve.csv"
VALIDATION_NEGATIVES = 20
RAISED_BATCH = 1024  # at most, since in-batch negatives cost the square of the batch


class Compatibility(nn.Module):
    """A network beside the copy that is validated and served, so that checkpoints hold both."""

    steps: Tensor

    def __init__(self, network: Network, averaging: bool) -> None:
        super().__init__()
        self.network = network
        self.average = deepcopy(network).requires_grad_(False) if averaging else None
        self.register_buffer("steps", torch.zeros(()))

    @property
    def served(self) -> Network:
        return self.average or self.network

    @torch.no_grad()
    def follow(self) -> None:
        """Average over roughly the last third of the steps so far, whatever the data's size."""
        if self.average:
            self.steps += 1
            for mean, now in zip(self.average.parameters(), self.network.parameters(), strict=True):
                mean.lerp_(now, 3 / (self.steps + 2))


def learn(
    kind: type[Network],
    job: Job,
    settings: NetworkSettings,
    modalities: Collection[str] = get_args(Modality),
) -> None:
    """Train a network of this kind, and write it and the catalogue's codes into `job.out`."""
    tables, device = job.tables, best_device()
    if not len(tables.pairs("train")):
        raise NotApplicable(
            "there are no training outfits to learn compatibility from; "
            "compatibility.trained_on can name results that have a model"
        )
    content = Content.fit(tables.items, job.features, settings.components)
    garments = Garments(content, tables.items, job.features)
    usage = Usage(tables, garments.looks(modalities))
    whole = usage.whole()
    offered = garments.inputs(whole, modalities).values
    shapes = {name: list(value.shape[1:]) for name, value in offered.items() if value.any()}
    if not shapes:
        raise NotApplicable(f"no garment has any of these modalities: {', '.join(modalities)}")
    catalogue = garments.inputs(whole, shapes)
    groups = 2 * tables.codes("segment") + tables.is_top

    settings = _sized(settings, len(usage.pairs))
    torch.manual_seed(job.seed)
    network = kind(shapes, len(content.labels["category"]) + 1, settings)
    model = Compatibility(network, settings.averaging).to(device)
    raised = min(ceil(len(usage.pairs) / settings.max_steps), RAISED_BATCH)
    batch_size = max(settings.batch_size, raised)

    def losses(epoch: int, rng: np.random.Generator) -> Iterator[Tensor]:
        for pairs, view in usage.folds(rng):
            inputs, rivals = garments.inputs(view, shapes), Rivals(groups, view.counts, pairs)
            for rows in np.array_split(rng.permutation(pairs), ceil(len(pairs) / batch_size)):
                with mixed_precision(device, settings.width):
                    loss = network.loss(Batch(rows[:, 0], rows[:, 1], inputs, rivals, rng))
                yield loss
                model.follow()

    bottoms = np.flatnonzero(~tables.is_top)
    trials = draw_trials(tables, "valid", bottoms, VALIDATION_NEGATIVES, job.seed)

    def validate() -> float:
        scores = model.served.score_pairs(model.served.serve(catalogue), *trials.flat())
        return auc(scores.reshape(trials.bottoms.shape))

    epochs = (
        best_epoch(pd.read_csv(job.refit_of / CURVE)) if job.refit_of else network.settings.epochs
    )
    curve = fit(
        model,
        _optimiser(network, settings),
        losses,
        validate if len(trials.tops) else None,
        epochs=epochs,
        patience=settings.patience,
        seed=job.seed,
        checkpoint=job.checkpoint,
    )
    curve.to_csv(job.out / CURVE, index=False)
    content.save(job.out)
    save_network(job.model, model.served, job.out)
    if batch_size > settings.batch_size:
        note = f"Batches of up to {batch_size} pairs instead of {settings.batch_size}."
        (job.out / "note.txt").write_text(note)
    with torch.no_grad():
        VectorScorer(model.served.serve(catalogue).cpu().numpy()).save(job.out)


def _sized(settings: NetworkSettings, pairs: int) -> NetworkSettings:
    """Fill in what was left open: more pairs take less regularisation and fewer epochs."""

    def between(small: float, large: float) -> float:
        return float(np.interp(np.log(pairs), np.log([5_000, 100_000]), [small, large]))

    chosen = {
        "dropout": round(between(0.4, 0.1), 2),
        "weight_decay": round(between(0.3, 0.03), 2),
        "epochs": round(between(30, 10)),
    }
    return settings.model_copy(
        update={k: v for k, v in chosen.items() if getattr(settings, k) is None}
    )


def _optimiser(network: Network, settings: NetworkSettings) -> torch.optim.Optimizer:
    """Only matrices decay: gains, biases and the temperature do not."""
    parameters = list(network.parameters())
    groups: list[dict[str, Any]] = [
        {"params": [p for p in parameters if p.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, settings.learning_rate, fused=True)
