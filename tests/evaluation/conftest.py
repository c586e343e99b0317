import copy

import numpy as np
import pandas as pd
import pytest

from twinplane.data.table import Table
from twinplane.evaluation.preparation import make_split
from twinplane.evaluation.protocols.holdout import PROTOCOL
from twinplane.noise.inject import add_noise
from twinplane.noise.lookup import noise_path


def blobs(rows=120, classes=("no", "yes"), **extras):
    labels = np.arange(rows) % len(classes)
    values = np.random.default_rng(0).normal(size=(rows, 4)) + labels[:, None]
    return Table(pd.DataFrame(values, columns=list("abcd")), labels, list(classes), **extras)


def split_of(table, seed=1, normalize="train"):
    return make_split(
        table, PROTOCOL.test_rows(table, seed, 0.3), seed, folds=4, normalize=normalize
    )


@pytest.fixture(autouse=True, scope="module")
def one_thread_for_the_boosters():
    """As in a worker. They are loaded too late for ``threadpool_limits``."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


@pytest.fixture
def data():
    return split_of(blobs())


def polluted(clean, kind, ratio, scale=None, **options):
    data = copy.deepcopy(clean)
    add_noise(data, noise_path(kind), ratio, scale, options)
    return data
