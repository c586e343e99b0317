"""Take the columns' units out of the rows before a fit, and put them back into its planes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.preprocessing import MaxAbsScaler, StandardScaler

# Up to this size, not even the last bits of RNPSVM's planes depend on the order of the rows.
MOST_SORTED_ENTRIES = 200_000


@dataclass(frozen=True)
class Units:
    origin: np.ndarray
    scale: np.ndarray

    @classmethod
    def of(cls, X: Any, row_weights: np.ndarray | None) -> Self:
        """Centring would fill a sparse table in, and unit variance would inflate its rare words."""
        if sparse.issparse(X):
            return cls(np.zeros(X.shape[1]), MaxAbsScaler().fit(X).scale_)
        if row_weights is None and X.size <= MOST_SORTED_ENTRIES:
            X = np.sort(X, axis=0)
        scaler = StandardScaler().fit(X, sample_weight=row_weights)
        # The mean of a constant column can be rounded, which would leave it a little off 0.
        return cls(np.where(np.ptp(X, axis=0) > 0, scaler.mean_, X[0]), scaler.scale_)

    def remove(self, X: Any) -> Any:
        if sparse.issparse(X) and not self.origin.any():
            return X @ sparse.diags(1 / self.scale)
        rows = (X.toarray() if sparse.issparse(X) else X) - self.origin
        rows /= self.scale
        return rows

    def restore(self, planes: np.ndarray) -> np.ndarray:
        """The same planes, a row ``(w, b)`` each, for rows in their own units."""
        w = planes[:, :-1] / self.scale
        return np.column_stack([w, planes[:, -1] - w @ self.origin])
