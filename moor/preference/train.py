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
from moor.preference.models import MODELS
from moor.preference.scorer import Scorer
from moor.preference.task import Task

RECORD = "fit.json"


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
    Scorer(fitted.factors, task.counts, term).save(out)
    curve = pd.DataFrame(fitted.curve, columns=["epoch", "loss", "validation", "seconds"])
    curve.to_csv(out / "curve.csv", index=False)
    (out / RECORD).write_text(json.dumps(fitted.record, indent=2))
    if fitted.note:
        (out / "note.txt").write_text(fitted.note)
