"""Fit a trained model to all rows of the shop, including any that its training left out."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pandas as pd

from moor.data.sample import EVERYONE
from moor.data.tables import Tables
from moor.features.store import Features


def place_model(kind: str, model: Path, training: Path, features: Path, out: Path) -> None:
    tables = Tables.load(training)
    if kind == "preference" and (training / EVERYONE).exists():
        tables = replace(tables, interactions=pd.read_parquet(training / EVERYONE))
    tables = tables.all_as_training()
    place = import_module(f"moor.{kind}.place").place
    place(model, tables, Features.load(features).aligned(tables.item_ids), out)
