"""Raw CLIP cosine between the two photos, or between the two texts in a shop without photos."""

import numpy as np

from moor.compatibility.scorer import VectorScorer
from moor.errors import NotApplicable
from moor.strict_settings import Section
from moor.task import Fitted, Task


class Settings(Section):
    """Nothing to set."""


def fit(task: Task, settings: Settings) -> Fitted:
    features = task.features
    if features.has_image.any():
        vectors, present = features.image.astype(np.float32), features.has_image
    elif features.has_text.any():
        vectors, present = features.text.astype(np.float32), features.has_text
    else:
        raise NotApplicable("the data has neither photos nor text")
    vectors[~present] = vectors.mean(
        axis=0, where=present[:, None]
    )  # an average score, not the worst
    return Fitted(VectorScorer(vectors))
