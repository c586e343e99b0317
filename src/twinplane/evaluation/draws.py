"""A short record of the data that a cell saw, to tell whether another study saw the same."""

import hashlib

import numpy as np

from twinplane.evaluation.split import Split
from twinplane.results.cells import Draw

PROJECTIONS = 4
# Rounding on another processor moves a projection by about 1e-15. One value of a 1,000 × 20 table
# moves it by this much when it changes by a ten-thousandth of its column's size.
TOLERANCE = 1e-6


def record_draw(data: Split) -> Draw:
    return {
        "train_rows": len(data.y_train),
        "rows": _digest(data.rows, data.y_test),
        "folds": _digest(data.folds),
        "labels": _digest(data.y_train),
        "features": _projections(data.X_train, data.X_test),
    }


def difference(first: Draw, second: Draw) -> str | None:
    """The first thing that differs, in words."""
    if first["rows"] != second["rows"]:
        return "the rows chosen for training"
    if first["folds"] != second["folds"]:
        return "the folds for tuning"
    if first["labels"] != second["labels"]:
        return "the training labels"
    if not np.allclose(first["features"], second["features"], rtol=0, atol=TOLERANCE):
        return "the values of the features"
    return None


def _digest(*arrays: np.ndarray) -> str:
    parts = (
        np.r_[len(array), array].astype("<f8" if array.dtype.kind == "f" else "<i8").tobytes()
        for array in arrays
    )
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def _projections(train: np.ndarray, test: np.ndarray) -> list[float]:
    """Weighted sums of all values, each column in units of its own size, and of those sizes."""
    random = np.random.RandomState(0)  # unlike Generator's, its stream is frozen
    rows, columns = len(train) + len(test), train.shape[1]
    by_row, by_column = (random.standard_normal((n, PROJECTIONS)) for n in (rows, columns))
    with np.errstate(all="ignore"):  # a user's noise may leave NaN
        train, test = (X if np.isfinite(X.sum()) else _finite(X) for X in (train, test))
        sizes = np.sqrt(sum(np.einsum("ij,ij->j", X, X, dtype=float) for X in (train, test)) / rows)
        sizes[sizes == 0] = 1
        projected = np.vstack([X @ (by_column / sizes[:, None]) for X in (train, test)])
        sums = (by_row * projected).sum(axis=0) / np.sqrt(rows * columns)
        scale = np.log(sizes) @ by_column[:, 0] / np.sqrt(columns)
    return np.nan_to_num([*sums, scale]).round(9).tolist()


def _finite(X: np.ndarray) -> np.ndarray:
    return np.nan_to_num(X, nan=np.pi, posinf=np.e, neginf=-np.e)
