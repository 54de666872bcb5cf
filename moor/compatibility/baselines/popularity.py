"""Popularity: the more training pairs a bottom is in, the better it goes with any top."""

import numpy as np

from moor.compatibility.job import Job
from moor.compatibility.scorer import VectorScorer
from moor.errors import NotApplicable
from moor.section import Section


class Settings(Section):
    """Nothing to set."""


def train(job: Job, settings: Settings) -> None:
    pairs = np.unique(job.tables.pairs("train"), axis=0)
    if not len(pairs):
        raise NotApplicable("there are no training outfits")
    counts = np.bincount(pairs[:, 1], minlength=len(job.tables.items))
    VectorScorer(np.where(job.tables.is_top, 1, counts).astype(np.float32)[:, None]).save(job.out)
