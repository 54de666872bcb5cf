"""The array form, the losses and the validation score, against direct computations."""

import numpy as np
import pytest
import torch
from scipy import sparse, special, stats

from moor.preference import factors as factors_module
from moor.preference.baselines.adjacency import Propagate, bipartite, normalised
from moor.preference.blocks import stratified_garments
from moor.preference.factors import Factors
from moor.preference.scorer import squash
from moor.preference.towers import MlpHead, Towers, bpr_loss, softmax_loss
from moor.preference.validation import Validation
from moor.task import Task
from tests.toy import toy_shop


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_the_factorised_head_equals_an_mlp_on_the_concatenation(monkeypatch):
    monkeypatch.setattr(factors_module, "HEAD_BLOCK", 4)
    head, shoppers, garments = MlpHead(6), torch.randn(3, 6), torch.randn(10, 6)
    users, items = np.indices((3, 10)).reshape(2, -1)
    first = torch.cat([head.shopper.weight, head.garment.weight], 1)
    hidden = torch.cat([shoppers[users], garments[items]], 1) @ first.T + head.shopper.bias
    expected = head.output(hidden.relu()).detach().numpy().ravel()

    towers = head(shoppers, garments)
    factors, doubled = towers.factors(), towers.factors().scaled(-2)
    for scores in (
        towers.pairs(users, items).detach(),
        factors.pairs(users, items),
        factors.scores(factors.shoppers).ravel(),
        doubled.scores(doubled.shoppers).ravel() / -2,
    ):
        np.testing.assert_allclose(scores, expected, atol=1e-5)


@pytest.mark.parametrize("scale", [1e-4, 1, 1e4])
def test_the_squash_keeps_order_and_spreads_the_best_new_garments(scale):
    raw = np.random.default_rng(0).standard_normal(10_000, np.float32) * np.float32(scale)
    owned = np.arange(20)
    raw[owned] += 30 * scale
    scores = squash(raw.copy(), owned)
    assert (np.diff(scores[np.argsort(raw)]) >= 0).all()
    assert len(set(np.sort(scores)[-120:])) == 120
    new = np.sort(scores[20:])[::-1]
    assert (new[0], new[99]) == pytest.approx((0.75, 0.5))
    assert scores[owned].min() > 0.75 and scores.max() < 1


def test_the_losses_skip_a_shoppers_own_garments():
    towers = Towers(torch.randn(2, 4), torch.randn(5, 4), torch.randn(5, 1))
    scores = (towers.shoppers @ towers.garments.T + towers.bias.T).numpy()
    history = sparse.csr_matrix([[1, 1, 0, 0, 0], [0, 0, 1, 0, 0]])
    rng = np.random.default_rng(0)

    expected = -special.log_softmax(scores[0, 1:])[0]
    loss = softmax_loss(towers, np.array([0]), np.array([1]), history, rng)
    assert loss.item() == pytest.approx(expected, abs=1e-5)

    expected = -special.log_expit(scores[0, 1] - scores[0, 2:]).sum() / 5
    loss = bpr_loss(towers, np.zeros(100_000, int), np.ones(100_000, int), history, rng)
    assert loss.item() == pytest.approx(expected, rel=0.03)


def test_the_softmax_loss_has_the_gradients_of_cross_entropy():
    parts = [torch.randn(size, requires_grad=True) for size in ((2, 4), (5, 4), (5, 1))]
    history, chosen = sparse.csr_matrix([[1, 1, 0, 0, 0], [0, 0, 1, 0, 0]]), np.array([1, 2])
    ours = softmax_loss(Towers(*parts), np.arange(2), chosen, history, np.random.default_rng(0))
    logits = parts[0] @ parts[1].T + parts[2].T
    logits[0, 0] = -torch.inf
    stock = torch.nn.functional.cross_entropy(logits, torch.as_tensor(chosen))
    torch.testing.assert_close(*(torch.autograd.grad(loss, parts) for loss in (ours, stock)))


def test_the_validation_score_equals_a_count_over_the_catalogue():
    task = Task(*toy_shop(), seed=0)
    factors = Towers(torch.randn(24, 4), torch.randn(80, 4)).factors()
    scores = factors.shoppers @ factors.garments.T
    owned, held_out = task.history.toarray() > 0, task.held_out.toarray() > 0
    above = [
        (scores[user, ~owned[user] & ~held_out[user]] > scores[user, garment]).sum()
        for user, garment in np.argwhere(held_out & ~owned)
    ]
    assert Validation(task).score(factors) == pytest.approx(np.mean(20 / (20 + np.array(above))))


def test_sampled_rivals_stand_for_the_whole_catalogue():
    popularity = stats.poisson.rvs(3, size=5000, random_state=0).astype(np.float32)
    garments, weights = stratified_garments(popularity, 1000, np.random.default_rng(0))
    assert len(set(garments)) == 1000
    assert weights.sum() == pytest.approx(5000)
    assert weights @ popularity[garments] == pytest.approx(popularity.sum(), rel=0.05)


def test_propagation_equals_a_dense_product_and_so_does_its_gradient():
    history = sparse.csr_matrix([[1, 1, 0], [0, 1, 0]], dtype=np.float32)
    dense = torch.zeros(5, 5)
    dense[0, 2], dense[0, 3], dense[1, 3] = 2**-0.5, 0.5, 2**-0.5
    vectors, weights = torch.randn(5, 3, requires_grad=True), torch.randn(5, 3)
    out = Propagate.apply(normalised(bipartite(history)).cpu(), vectors)
    torch.testing.assert_close(out, (dense + dense.T) @ vectors)
    gradient = torch.autograd.grad(out, vectors, weights)[0]
    torch.testing.assert_close(gradient, (dense + dense.T) @ weights)


@pytest.mark.parametrize("head", [0, 4])
def test_one_shopper_gets_the_same_scores_from_a_packed_catalogue(head, monkeypatch):
    rng = np.random.default_rng(0)
    shoppers, garments = (rng.standard_normal((n, 21), np.float32) for n in (3, 1001))
    garments *= np.float32([0, 1e-3, *[1] * 19])
    factors = Factors(shoppers, garments, garments[:, 5].copy(), np.ones(head, np.float32))
    monkeypatch.setattr(factors_module, "PACKED", 1)
    alone = factors.scores(shoppers[:1])[0]
    assert "_packed" in vars(factors)
    assert alone == pytest.approx(factors.pairs(np.zeros(1001, int), np.arange(1001)), abs=1e-3)
