"""Any table as the dense, finite numbers that a screen can measure."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils import check_array

MOST_SPARSE_CELLS = 50_000_000
MOST_LEVELS = 32


def numeric_rows(X: Any) -> np.ndarray:
    """A DataFrame's other columns become indicators, and a missing number its column's median."""
    if sparse.issparse(X):
        X = _dense(X)
    elif hasattr(X, "select_dtypes"):
        X = _encoded(X)
    X = check_array(X, dtype=np.float64, ensure_all_finite="allow-nan", input_name="X")
    if (is_missing := np.isnan(X)).any():
        medians = np.nanmedian(np.where(is_missing.all(axis=0), 0.0, X), axis=0)
        X = np.where(is_missing, medians, X)
    return X


def _dense(X: Any) -> np.ndarray:
    if np.prod(X.shape, dtype=float) > MOST_SPARSE_CELLS:
        raise ValueError(
            f"A screen works on a dense copy, and this sparse table of {X.shape[0]:,} × "
            f"{X.shape[1]:,} is too large for one. Reduce its columns first, as with TruncatedSVD."
        )
    return X.toarray()


def _encoded(frame: Any) -> np.ndarray:
    numbers = frame.select_dtypes(["number", "bool"]).to_numpy(np.float64, na_value=np.nan)
    others = frame.select_dtypes(exclude=["number", "bool"])
    if others.empty:
        return numbers
    codes = np.column_stack([column.factorize(sort=False)[0] for _, column in others.items()])
    encoder = OneHotEncoder(max_categories=MOST_LEVELS, sparse_output=False)
    return np.hstack([numbers, encoder.fit_transform(codes)])
