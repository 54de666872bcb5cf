"""The one way in which every compatibility network is fed, trained and saved."""

from collections.abc import Collection, Iterator
from math import ceil
from typing import Any, get_args

import numpy as np
import torch
from torch import Tensor

from moor.arrays import Positions
from moor.compatibility.batch import Batch, Negatives
from moor.compatibility.collaborative_features import Usage
from moor.compatibility.content import Content
from moor.compatibility.inputs import FixedInputs
from moor.compatibility.memory import slots
from moor.compatibility.network import Network
from moor.compatibility.network_files import Trained
from moor.compatibility.neutral import with_neutral
from moor.compatibility.scorer import VectorScorer
from moor.compatibility.settings import Modality, NetworkSettings
from moor.compatibility.trials import auc, equally_popular
from moor.compatibility.worn import Worn, all_pairs, kinds
from moor.data.tables import Tables
from moor.device import best_device, mixed_precision
from moor.errors import NotApplicable
from moor.roles import ROLES
from moor.task import Fitted, Task
from moor.training import best_epoch, run_epochs

AVERAGED = 3  # the kept weights are a mean over about the last third of the steps
VALIDATION_NEGATIVES = 9
LARGE = 50_000  # outfits from which an epoch has so many steps that its score is steady
BATCHES = 256, 1024  # no larger, since in-batch negatives cost the square of the batch


def descend(
    kind: type[Network],
    task: Task,
    settings: NetworkSettings,
    modalities: Collection[str] = get_args(Modality),
) -> Fitted[Trained]:
    """Train a network of this kind, and give the catalogue its codes."""
    tables, device = task.tables, best_device()
    worn = Worn(tables, "train", [ROLES.index(role) for role in settings.roles or ROLES])
    if not worn.outfits:
        raise NotApplicable(
            "there are no training outfits to learn compatibility from; "
            "compatibility.trained_on can name results that have a model"
        )
    content = Content.fit(tables.items, task.features, settings.components)
    slot = slots(np.bincount(worn.members["garment"], minlength=len(tables.items)), settings.memory)
    garments = FixedInputs(content, tables.items, task.features, slot)
    usage = Usage(tables, worn, garments.looks(modalities))
    whole = usage.whole()
    offered = garments.inputs(whole, modalities).values
    shapes = {name: list(value.shape[1:]) for name, value in offered.items() if value.any()}
    if not shapes:
        raise NotApplicable(f"no garment has any of these modalities: {', '.join(modalities)}")
    catalogue = garments.inputs(whole, shapes)
    kind_of, learnt = kinds(tables), np.isin(tables.role, tables.role[worn.pairs])

    roles = [ROLES[role] for role in np.unique(tables.role[learnt])]
    settings = _sized(settings, worn, roles=roles, memory=int(slot.max()) + 1)
    torch.manual_seed(task.seed)
    network = kind(shapes, len(content.labels["category"]) + 1, settings)
    network.to(device)

    def losses(epoch: int, rng: np.random.Generator) -> Iterator[Tensor]:
        for outfits, view in usage.folds(rng):
            inputs = garments.inputs(view, shapes)
            negatives = Negatives(kind_of, view.counts, outfits)
            steps = ceil(len(outfits) / network.settings.batch_size)
            for rows in np.array_split(rng.permutation(outfits), steps):
                with mixed_precision(device, settings.width * len(shapes)):
                    loss = network.loss(Batch(rows, inputs, negatives, rng))
                yield loss

    def learnt_pairs(tables: Tables, split: str) -> Positions:
        pairs = worn.pairs if split == "train" else all_pairs(tables, split)
        return pairs[learnt[pairs].all(axis=1)]

    trials = equally_popular(tables, "valid", VALIDATION_NEGATIVES, task.seed, learnt_pairs)

    def validate() -> float:
        scores = network.score_outfits(network.serve(catalogue), np.column_stack(trials.flat()))
        return auc(scores.reshape(trials.partners.shape))

    curve = run_epochs(
        network,
        _optimiser(network, settings),
        losses,
        validate if len(trials.given) else None,
        epochs=task.earlier["epochs"] if task.earlier else network.settings.epochs,
        patience=network.settings.patience,
        seed=task.seed,
        averaged=AVERAGED if settings.averaging else None,
        checkpoint=task.checkpoint,
    )
    with torch.no_grad():
        codes = network.serve(catalogue).cpu().numpy()
    if not network.pairwise:
        codes = with_neutral(codes, learnt, tables)
    trained = Trained(network, content, VectorScorer(codes))
    return Fitted(trained, curve, {"epochs": best_epoch(curve)})


def _sized(settings: NetworkSettings, worn: Worn, **found: Any) -> NetworkSettings:
    """Fill in what was left open. More outfits take less regularisation, and fewer epochs."""

    def between(small: float, large: float, count: int = worn.outfits) -> float:
        return float(np.interp(np.log(count), np.log([5_000, 100_000]), [small, large]))

    chosen: dict[str, Any] = {
        "dropout": round(between(0.4, 0.1), 2),
        "weight_decay": round(between(0.3, 0.03), 2),
        "epochs": round(between(30, 10, len(worn.pairs))),
        "patience": 5 if worn.outfits < LARGE else 2,
        "batch_size": int(np.clip(ceil(worn.outfits / settings.max_steps), *BATCHES)),
    }
    chosen = {name: value for name, value in chosen.items() if getattr(settings, name) is None}
    return settings.model_copy(update=chosen | found)


def _optimiser(network: Network, settings: NetworkSettings) -> torch.optim.Optimizer:
    """Only matrices decay: gains, biases and the temperature do not."""
    parameters = list(network.parameters())
    groups: list[dict[str, Any]] = [
        {"params": [p for p in parameters if p.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, settings.learning_rate, fused=True)
