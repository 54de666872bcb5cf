import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

from moor.preference import blocks, similarity
from moor.preference.settings import PreferenceSettings
from moor.preference.similarity import similar_garments, similar_shoppers

SETTINGS = PreferenceSettings(
    neighbours=3, shopper_threshold=0.21, garment_threshold=0.31, behaviour_share=0.6
)


@pytest.fixture(params=range(4))
def chosen(request, monkeypatch):
    monkeypatch.setattr(blocks, "CELLS", 200)
    return np.random.default_rng(request.param).random((15, 40)) < 0.2


def assert_nearest(found, truth, threshold):
    """Tied neighbours may differ, so compare each edge's value, and each row's best values."""
    truth = np.where((truth >= threshold) & ~np.eye(len(truth), dtype=bool), truth, 0)
    assert found.nnz > 5
    np.testing.assert_allclose(found.data, truth[found.nonzero()], atol=1e-6)
    assert found.getnnz(axis=1).max() <= 3
    np.testing.assert_allclose(np.sort(found.toarray())[:, -3:], np.sort(truth)[:, -3:], atol=1e-6)


def behaviour(chosen):
    shared = chosen.T.astype(int) @ chosen
    return np.where(shared > 1, 1 - cdist(chosen.T, chosen.T, "cosine"), 0)


def test_shoppers_follow_jaccard(chosen):
    found = similar_shoppers(sparse.csr_matrix(chosen, dtype=np.float32), SETTINGS)
    assert_nearest(found, 1 - cdist(chosen, chosen, "jaccard"), 0.21)


def test_a_bestseller_leads_only_to_its_first_shoppers(chosen, monkeypatch):
    monkeypatch.setattr(similarity, "WEARERS", 3)
    history = sparse.csr_matrix(chosen, dtype=np.float32)
    shared, sizes = chosen.astype(int) @ (chosen & (chosen.cumsum(0) <= 3)).T, chosen.sum(1)
    settings = SETTINGS.model_copy(update={"shopper_threshold": 0.101})
    jaccard = shared / (sizes[:, None] + sizes - shared)
    assert_nearest(similar_shoppers(history, settings), jaccard, 0.101)
    assert np.array_equal(history.toarray(), chosen)


def test_garments_follow_the_hybrid_similarity(chosen):
    rng = np.random.default_rng(0)
    items = pd.DataFrame(
        {"category": rng.choice(["a", "b", ""], 40), "colour": rng.choice(["x", "y", ""], 40)}
    )
    values = items.to_numpy(str)
    context = ((values[:, None] == values) & (values != "")).mean(2)
    found = similar_garments(sparse.csr_matrix(chosen, dtype=np.float32), items, SETTINGS)
    assert_nearest(found, 0.6 * behaviour(chosen) + 0.4 * context, 0.31)


def test_without_attributes_behaviour_counts_in_full(chosen):
    items = pd.DataFrame({"category": [""] * 40, "colour": ""})
    found = similar_garments(sparse.csr_matrix(chosen, dtype=np.float32), items, SETTINGS)
    assert_nearest(found, behaviour(chosen), 0.31)
