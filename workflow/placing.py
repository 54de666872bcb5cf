"""Fit a trained model to all rows of the shop, including any that its training left out."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pyarrow.parquet as pq

from moor.data.ids import CHOICE
from moor.data.sample import EVERYONE
from moor.data.tables import Tables
from moor.features.store import Features


def place_model(kind: str, model: Path, training: Path, features: Path, out: Path) -> None:
    sample = Tables.load(training)
    place = import_module(f"moor.{kind}.place").place
    # The full rows get no name here, so they are freed as soon as `place` has totalled them.
    place(
        model,
        _with_everyone(sample, training) if kind == "preference" else sample,
        Features.load(features).aligned(sample.item_ids),
        out,
    )


def _with_everyone(sample: Tables, training: Path) -> Tables:
    """The ids come as categories. As text, each copy of 32 million rows takes 4 GB."""
    if not (training / EVERYONE).exists():
        return sample
    rows = pq.read_table(training / EVERYONE, read_dictionary=[*CHOICE, "split"])
    return replace(sample, interactions=rows.to_pandas(ignore_metadata=True))
