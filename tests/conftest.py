import os

import pytest
from filelock import FileLock

from tests.checkout import Checkout

# Test processes already fill the cores, and the arrays here are tiny.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """A checkout in which the default target has been built for a small generated shop.

    It is built once for all test processes. Copy it before changing anything.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    with FileLock(shared / "built.lock"):
        if not (shared / "built").exists():
            Checkout.fresh(shared / "built").run()
    checkout = Checkout(shared / "built")
    assert (checkout.results / "manifest.json").exists(), "the shared build failed"
    return checkout


@pytest.fixture(scope="session")
def toy_results(built):
    return built.results


@pytest.fixture
def checkout(built, tmp_path):
    return built.copy(tmp_path / "checkout")
