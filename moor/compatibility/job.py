"""What a model's `train` function is given."""

from dataclasses import dataclass
from pathlib import Path

from moor.data.tables import Tables
from moor.features.store import Features


@dataclass(frozen=True)
class Job:
    model: str  # a key of MODELS
    tables: Tables  # without test rows
    features: Features
    seed: int
    out: Path
    checkpoint: Path
    refit_of: Path | None
