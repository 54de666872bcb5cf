"""Garments' CLIP vectors, in the forms that the preference models read."""

from itertools import pairwise

import numpy as np
from scipy import linalg

from moor.arrays import Floats
from moor.features.store import Features

SAMPLE = 4096  # garments that the principal axes are found on; rows lie in the order of a hash


def clip_vectors(features: Features, image: bool = True, text: bool = True) -> Floats:
    """The chosen modalities side by side, each centred and of mean squared length 1.

    A garment that lacks a modality sits at its centre.
    """
    parts = [
        (vectors, present)
        for wanted, vectors, present in (
            (image, features.image, features.has_image),
            (text, features.text, features.has_text),
        )
        if wanted and present.any()
    ]
    ends = np.cumsum([0, *(vectors.shape[1] for vectors, _ in parts)])
    joined = np.empty((len(features.has_image), ends[-1]), np.float32)
    for (vectors, present), span in zip(parts, pairwise(ends), strict=True):
        part, rows = joined[:, slice(*span)], present[:, None]  # all in place: it may be gigabytes
        part[:] = vectors
        np.subtract(part, part.mean(0, float, where=rows), out=part, where=rows)
        squares = np.einsum("gd,gd->g", part, part).sum(dtype=float)
        part /= max(np.sqrt(squares / present.sum()), 1e-3)
    return joined


def principal(vectors: Floats, axes: int = 128) -> Floats:
    """Centred vectors along their main axes, the widest first. Flat axes are left out."""
    if not vectors.any():
        return vectors[:, :0]
    sample = vectors[np.flatnonzero(vectors.any(1))[:SAMPLE]]
    spreads, directions = (part[..., ::-1][..., :axes] for part in linalg.eigh(sample.T @ sample))
    return vectors @ directions[:, spreads > 1e-5 * spreads[0]]


def unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
