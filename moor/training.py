"""The epoch loop that every model shares: early stopping, checkpoints and the training curve."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel
from tqdm import tqdm

from moor.digest import digest_path
from moor.errors import MoorError

type Curve = list[dict[str, float]]


def run_epochs(
    model: nn.Module,
    optimiser: torch.optim.Optimizer,
    losses: Callable[[int, np.random.Generator], Iterable[Tensor]],
    validate: Callable[[], float] | None,
    *,
    epochs: int,
    patience: int,
    seed: int,
    averaged: float | None = None,
    checkpoint: Path | None = None,
) -> pd.DataFrame:
    """Train `model`, leave it at its best epoch in eval mode, and return the curve.

    `losses(epoch, rng)` yields one loss per step. `validate` returns a score to maximise;
    without it, every epoch runs and the last is kept. Each epoch's randomness comes from the seed
    and its number alone, so a run that resumes from `checkpoint` ends with the same weights (on
    a CPU, at least: some of torch's gradients on a GPU are summed in no fixed order).
    The caller gives each combination of data, settings and code its own `checkpoint` file.

    With `averaged`, what is validated and kept is a running mean of the weights, over about the
    last 1 / `averaged` of the steps so far.

    The curve has a row per epoch: epoch (from 1), loss, validation, seconds.
    """
    curve: Curve = []
    best, mean = _copy(model), _running_mean(model, averaged)
    if checkpoint and _is_whole(checkpoint):
        curve, best = _resume(checkpoint, model, mean, optimiser)
    with tqdm(total=epochs, initial=len(curve), desc="Training", unit="epoch") as bar:
        while len(curve) < epochs and len(curve) - best_epoch(curve) < patience:
            started, epoch = time.perf_counter(), len(curve) + 1
            rng = np.random.default_rng([seed, epoch])
            torch.manual_seed(int(rng.integers(2**62)))
            model.train()
            loss = _descend(model, mean, optimiser, losses(epoch, rng))
            model.eval()
            last = _copy(model)
            with torch.no_grad():
                if mean:
                    for weights, kept in zip(model.parameters(), mean.parameters(), strict=True):
                        weights.copy_(kept)
                score = float(validate()) if validate else np.nan
            seconds = time.perf_counter() - started
            curve.append({"epoch": epoch, "loss": loss, "validation": score, "seconds": seconds})
            if best_epoch(curve) == epoch:
                best = _copy(model)
            model.load_state_dict(last)
            if checkpoint:
                _save(checkpoint, model, mean, optimiser, curve, best)
            bar.set_postfix(loss=f"{loss:.4f}", validation=f"{score:.4f}", refresh=False)
            bar.update()
    model.load_state_dict(best)
    model.eval()
    return pd.DataFrame(curve)


def best_epoch(curve: Curve | pd.DataFrame) -> int:
    """The epoch whose weights are kept: the best on validation or, without any, the last."""
    scores = pd.DataFrame(curve, columns=["validation"])["validation"].to_numpy(float)
    return len(scores) if np.isnan(scores).all() else int(np.nanargmax(scores)) + 1


def _running_mean(model: nn.Module, averaged: float | None) -> AveragedModel | None:
    """Of the parameters alone: a model's buffers can hold the features of a whole catalogue."""
    if averaged is None:
        return None
    return AveragedModel(
        nn.ParameterList(model.parameters()),
        avg_fn=lambda mean, weights, steps: mean.lerp(weights, averaged / (averaged + int(steps))),
    )


def _descend(
    model: nn.Module,
    mean: AveragedModel | None,
    optimiser: torch.optim.Optimizer,
    losses: Iterable[Tensor],
) -> float:
    values, weights = [], nn.ParameterList(model.parameters())
    for loss in losses:
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        if mean:
            mean.update_parameters(weights)
        values.append(loss.item())
    if not np.isfinite(values).all():
        raise MoorError("The loss is not finite: lower this model's learning_rate.")
    return float(np.mean(values))


def _copy(model: nn.Module) -> dict[str, Tensor]:
    return {name: value.detach().cpu().clone() for name, value in model.state_dict().items()}


def _save(
    path: Path,
    model: nn.Module,
    mean: AveragedModel | None,
    optimiser: torch.optim.Optimizer,
    curve: Curve,
    best: dict[str, Tensor],
) -> None:
    groups = {"last": _copy(model), "best": best, **optimiser.state_dict()["state"]}
    if mean:
        groups["mean"] = _copy(mean)
    tensors = {
        f"{group}/{name}": value.contiguous()
        for group, values in groups.items()
        for name, value in values.items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, metadata={"curve": json.dumps(curve)})
    path.with_suffix(".sha256").write_text(digest_path(partial))
    partial.replace(path)


def _is_whole(path: Path) -> bool:
    """Training starts again rather than resume from a damaged checkpoint."""
    record = path.with_suffix(".sha256")
    return path.exists() and record.exists() and record.read_bytes() == digest_path(path).encode()


def _resume(
    path: Path, model: nn.Module, mean: AveragedModel | None, optimiser: torch.optim.Optimizer
) -> tuple[Curve, dict[str, Tensor]]:
    groups: dict[str, dict[str, Tensor]] = {}
    with safe_open(path, "pt") as file:
        curve = json.loads(file.metadata()["curve"])
        for key in file.keys():  # noqa: SIM118 (not a dict)
            group, name = key.split("/", 1)
            groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
    model.load_state_dict(groups.pop("last"))
    if mean:
        mean.load_state_dict(groups.pop("mean"))
    best = groups.pop("best")
    state = {int(parameter): values for parameter, values in groups.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return curve, best
