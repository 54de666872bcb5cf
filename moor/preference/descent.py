"""Gradient descent for every torch preference model, stopped on the same validation score."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from moor.preference.task import Fitted, Task
from moor.preference.towers import Towers
from moor.preference.validation import Validation
from moor.training import best_epoch, fit


class Schedule(Protocol):
    @property
    def learning_rate(self) -> float: ...
    @property
    def l2(self) -> float: ...
    @property
    def epochs(self) -> int: ...
    @property
    def patience(self) -> int: ...


class Averaged(nn.Module):
    """A model in training, which answers with a running mean of its recent weights."""

    steps: Tensor

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model
        self.means = nn.ParameterList(p.detach().clone() for p in model.parameters())
        self.register_buffer("steps", torch.zeros(()))

    @torch.no_grad()
    def update(self) -> None:
        self.steps += 1
        for mean, weights in zip(self.means, self.model.parameters(), strict=True):
            mean.lerp_(weights, 10 / (9 + self.steps.item()))  # about the last tenth of the steps

    def forward(self) -> Towers:
        names = (name for name, _ in self.model.named_parameters())
        return torch.func.functional_call(self.model, dict(zip(names, self.means, strict=True)))


def descend(
    model: nn.Module,
    losses: Callable[[int, np.random.Generator], Iterable[Tensor]],
    task: Task,
    schedule: Schedule,
    averaging: bool = False,
) -> Fitted:
    """Train `model`, which gives the `Towers` of all shoppers and garments when called.

    Equation 7 adds `l2` times the squared weights to a sum over the interactions. Our losses are
    means, so the penalty is divided by the number of interactions.
    """
    decay = 2 * schedule.l2 / task.history.nnz
    optimiser = torch.optim.Adam(
        model.parameters(), schedule.learning_rate, weight_decay=decay, fused=True
    )
    kept = Averaged(model) if averaging else model

    def steps(epoch: int, rng: np.random.Generator) -> Iterator[Tensor]:
        for loss in losses(epoch, rng):
            yield loss
            if isinstance(kept, Averaged):
                kept.update()

    validation = Validation(task)
    curve = fit(
        kept,
        optimiser,
        steps,
        (lambda: validation.score(kept().factors())) if validation.possible else None,
        epochs=task.earlier["epochs"] if task.earlier else schedule.epochs,
        patience=schedule.patience,
        seed=task.seed,
        checkpoint=task.checkpoint,
    )
    with torch.no_grad():
        return Fitted(kept().factors(), curve=curve, record={"epochs": best_epoch(curve)})
