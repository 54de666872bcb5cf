"""Train any preference model and write it in the one form that `scorer.load` reads."""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from moor.data.tables import Tables
from moor.errors import MoorError, NotApplicable
from moor.features.store import Features
from moor.preference.factors import Factors, Floats
from moor.preference.models import MODELS
from moor.preference.scorer import Scorer
from moor.preference.task import Task

RECORD = "fit.json"
LIKES = 5
EXAMPLES = 20_000


def train(
    model: str,
    tables: Tables,
    features: Features,
    settings: dict[str, Any],
    seed: int,
    out: Path,
    checkpoint: Path,
    refit_of: Path | None = None,
) -> None:
    """Write the scorer, curve.csv and fit.json (what the fit chose) into `out`."""
    if model not in MODELS:
        raise MoorError(f"Unknown preference model {model!r}. Choose from: {', '.join(MODELS)}.")
    if tables.user_ids.empty:
        raise NotApplicable("The data has no shoppers, so there is no preference to learn.")
    module = import_module(MODELS[model].module)
    earlier = json.loads((refit_of / RECORD).read_bytes()) if refit_of else None
    task = Task(tables, features, seed, checkpoint, earlier)
    fitted = module.fit(task, module.Settings(**settings))

    out.mkdir(parents=True, exist_ok=True)
    nothing = sparse.csr_matrix(task.counts.shape, dtype=np.float32)
    term = nothing if fitted.term is None else fitted.term
    Scorer(fitted.factors, task.counts, term, fold_in(fitted.factors, task)).save(out)
    curve = pd.DataFrame(fitted.curve, columns=["epoch", "loss", "validation", "seconds"])
    curve.to_csv(out / "curve.csv", index=False)
    (out / RECORD).write_text(json.dumps(fitted.record, indent=2))
    if fitted.note:
        (out / "note.txt").write_text(fitted.note)


def fold_in(factors: Factors, task: Task) -> Floats:
    """Regress known shoppers' vectors on the mean of a few garments drawn from their history."""
    rng, history = np.random.default_rng(task.seed), task.history
    shoppers = rng.integers(history.shape[0], size=EXAMPLES)
    draws = rng.integers(history.getnnz(axis=1)[shoppers], size=(LIKES, EXAMPLES))
    liked = factors.garments[history.indices[history.indptr[shoppers] + draws]].mean(0)
    inputs = np.column_stack([liked, np.ones(EXAMPLES)])
    return np.linalg.lstsq(inputs, factors.shoppers[shoppers], rcond=1e-4)[0].astype(np.float32)
