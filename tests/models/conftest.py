import gc

import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On small tables, further BLAS threads only spin. A test of threads sets its own limit."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module", autouse=True)
def short_collections():
    """The libraries and Numba leave millions of objects, which each collection would walk again."""
    gc.freeze()
    yield
    gc.unfreeze()
