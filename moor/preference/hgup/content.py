"""What is known of a garment without any shopper: its CLIP vectors."""

import numpy as np

from moor.features.store import Features
from moor.preference.factors import Floats
from moor.preference.settings import PreferenceSettings


def clip_vectors(features: Features, settings: PreferenceSettings) -> Floats:
    """The chosen modalities side by side, each centred and of mean squared length 1.

    A garment that lacks a modality sits at its centre.
    """
    parts = [np.zeros((len(features.has_image), 0), np.float32)]
    for wanted, vectors, present in (
        (settings.image, features.image, features.has_image),
        (settings.text, features.text, features.has_text),
    ):
        if wanted and present.any():
            part = vectors.astype(np.float32)
            part[present] -= part[present].mean(0)
            parts.append(part / max(np.linalg.norm(part) / np.sqrt(present.sum()), 1e-3))
    return np.hstack(parts, dtype=np.float32)
