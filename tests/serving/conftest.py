import pytest

from moor.recommender import Recommender
from tests.serving.results import write_results


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return write_results(tmp_path_factory.mktemp("results"))


@pytest.fixture(scope="session")
def r(folder):
    return Recommender.load(folder)
