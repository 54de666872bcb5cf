"""Train any compatibility model by name."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from moor.compatibility.job import Job
from moor.compatibility.models import MODELS
from moor.data.tables import Tables
from moor.errors import MoorError
from moor.features.store import Features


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
    """Write the model into `out`, for `scorer.load`.

    `refit_of` is an earlier `out`, whose epoch count stands in for the missing validation rows.
    """
    if model not in MODELS:
        raise MoorError(f"Unknown compatibility model {model!r}. Known: {', '.join(MODELS)}.")
    module = import_module(MODELS[model].module)
    seen = replace(
        tables,
        outfits=tables.outfits[tables.outfits["split"] != "test"],
        interactions=tables.interactions[tables.interactions["split"] != "test"],
    )
    out.mkdir(parents=True, exist_ok=True)
    job = Job(model, seen, features, seed, out, checkpoint, refit_of)
    module.train(job, module.Settings(**settings))
