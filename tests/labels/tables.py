"""Small tables whose true classes are known."""

import numpy as np
import pandas as pd

from twinplane.data.table import Table


def table_of(X, labels, **fields):
    labels = np.asarray(labels, int)
    names = fields.pop("classes", [f"c{label}" for label in range(labels.max() + 1)])
    return Table(pd.DataFrame(np.asarray(X, float)).rename(columns=str), labels, names, **fields)


def blobs(rows=120, classes=2, apart=8.0, seed=0):
    labels = np.arange(rows) % classes
    X = np.random.default_rng(seed).normal(size=(rows, 4)).clip(-2.5, 2.5)
    X[:, :2] += apart * labels[:, None]
    return X, labels
