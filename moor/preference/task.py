"""What a preference model is given, and what it hands back."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from moor.data.tables import Tables
from moor.features.store import Features
from moor.preference.factors import Factors


@dataclass(frozen=True)
class Task:
    tables: Tables
    features: Features
    seed: int
    checkpoint: Path | None = None
    earlier: dict[str, Any] | None = None  # when refitting, the first fit's record

    @cached_property
    def counts(self) -> sparse.csr_matrix:
        """Training interactions: (shoppers, garments)."""
        return self.tables.counts("train")

    @cached_property
    def history(self) -> sparse.csr_matrix:
        """1 where a shopper chose a garment in the training data."""
        return self.counts.sign()

    @cached_property
    def popularity(self) -> NDArray[np.float32]:
        """How many shoppers chose each garment in the training data."""
        return self.history.getnnz(axis=0).astype(np.float32)

    @cached_property
    def held_out(self) -> sparse.csr_matrix:
        """1 where a shopper chose a garment in the validation data."""
        return self.tables.counts("valid").sign()


@dataclass(frozen=True)
class Fitted:
    factors: Factors
    term: sparse.csr_matrix | None = None  # (shoppers, garments): added to the factors' score
    curve: pd.DataFrame | None = None
    record: dict[str, Any] = field(default_factory=dict)  # what the fit chose; a refit reads it
    note: str = ""  # how training departed from the settings
