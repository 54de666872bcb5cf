from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from moor.errors import NotApplicable
from moor.evaluation.pairs import given_negatives, mixed, pair_auc
from tests.toy import toy_shop


def test_ties_count_half():
    found = pair_auc([3, 1, 2, 5], [1, 2, 2, 4])
    assert found["PairAUC"] == 2.5 / 4
    assert found["PairAUC_low"] < found["PairAUC"] < found["PairAUC_high"]


def test_the_weight_comes_from_validation_even_if_test_disagrees():
    tables, _ = toy_shop(garments=400)
    spare = tables.items.query("role == 'bottom' and item_id not in @tables.outfits.bottom_id")
    tables = replace(tables, outfits=tables.outfits.assign(negative_id=spare["item_id"].iloc[0]))
    valid, test = given_negatives(tables, "valid"), given_negatives(tables, "test")
    taste, match = np.zeros((24, 400), np.float32), np.zeros((400, 400), np.float32)
    taste[valid[:, 0], valid[:, 2]], match[valid[:, 1], valid[:, 2]] = 1, -1
    taste[test[:, 0], test[:, 2]], match[test[:, 1], test[:, 2]] = -1, 1
    preference = SimpleNamespace(scores=lambda users: taste[users])
    compatibility = SimpleNamespace(pairs=lambda tops, bottoms: match[tops, bottoms])

    row = mixed(preference, compatibility, tables).iloc[0]
    assert row["weight"] > 0.5
    assert row["PairAUC"] == 0
    assert mixed(preference, compatibility, tables, "valid")["PairAUC"][0] > 0.9


def test_data_without_negatives_is_not_applicable():
    with pytest.raises(NotApplicable, match="negative bottoms"):
        mixed(None, SimpleNamespace(pairs=np.subtract), toy_shop()[0])
