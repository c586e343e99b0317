"""One class's rows as a plain matrix, with the products and the system of the wide loop."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import cho_solve

from twinplane.solvers.arithmetic.threaded_tiles import BLOCK_ENTRIES
from twinplane.solvers.threads import in_order, thread_count

# A sparse Gram product is the faster where at most this share of the entries is stored.
SPARSE_SHARE = 0.05
# Rows in one thread's task. It is fixed, so that sums do not depend on the number of threads.
BLOCK_ROWS = 4096


class WideRows:
    """A: the rows of X, each with a 1 appended, and times its weight if there are weights.

    A one-hot column has one value in nearly every row, though not 0 once it is standardised. Where
    most columns are like that, A is kept as ``S + A[:, -1] usual'`` with a sparse S.
    """

    def __init__(self, X: np.ndarray, weights: np.ndarray | None) -> None:
        rows = np.column_stack([X, np.ones(len(X))])
        sample = np.sort(X[:: max(len(X) // 50, 1)], axis=0)
        usual = np.append(sample[len(sample) // 2], 0.0)
        self._by_rows = rows.shape[1] > 2 * len(rows)
        self._usual = None
        if not self._by_rows and np.count_nonzero(rows != usual) <= SPARSE_SHARE * rows.size:
            self._usual = usual
            rows -= usual
        if weights is not None:
            rows *= weights[:, None]
        self._S: Any = rows if self._usual is None else sparse.csr_array(rows)
        # Counted now, before the loop limits BLAS. A smaller class's planes run side by side.
        self._threads = thread_count() if rows.size >= 2 * BLOCK_ENTRIES else 1

    def times(self, z: np.ndarray) -> np.ndarray:
        """Az."""
        if self._usual is not None:
            z = np.append(z[:-1], z[-1] + self._usual @ z)
        return self._S @ z

    def weighted_sum(self, weights: np.ndarray) -> np.ndarray:
        """A' weights."""
        total = self._S.T @ weights
        return total if self._usual is None else total + total[-1] * self._usual

    def solve(
        self, weights: np.ndarray, diagonal: np.ndarray, u: np.ndarray, ridge: float
    ) -> np.ndarray:
        """Solve ``(A' Diag(weights) A + Diag(diagonal)) z = u`` by the smaller of two systems."""
        if not self._by_rows:
            return _solve_definite(self._gram(weights), diagonal, u)
        # Woodbury's identity divides by the diagonal, which is 0 without η or F.
        inverse = 1 / (diagonal + ridge)
        scaled = self._S * np.sqrt(inverse)
        pull = _solve_definite(scaled @ scaled.T, 1 / weights, self._S @ (inverse * u))
        return inverse * (u - pull @ self._S)

    def _gram(self, weights: np.ndarray) -> np.ndarray:
        if self._usual is not None:
            gram = (self._S.T @ self._S.multiply(weights[:, None]).tocsr()).toarray()
            half = gram[-1] + gram[-1, -1] / 2 * self._usual
            gram += np.column_stack([half, self._usual]) @ np.vstack([self._usual, half])
            return gram

        def block_gram(block: slice) -> np.ndarray:
            scaled = self._S[block] * np.sqrt(weights[block, None])
            return scaled.T @ scaled

        # Blocks at least as long as they are wide keep their products within the table's memory.
        size = max(BLOCK_ROWS, self._S.shape[1])
        blocks = [slice(start, start + size) for start in range(0, len(weights), size)]
        grams = in_order(block_gram, blocks, self._threads)
        return sum(grams, next(grams))


def _solve_definite(matrix: np.ndarray, diagonal: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Add the diagonal in place and solve, with as little more as rounding needs for a factor."""
    entries = matrix.diagonal() + diagonal
    for lift in (1e-13, 1e-10, 1e-7, 1e-4):
        np.fill_diagonal(matrix, entries * (1 + lift) + 1e-100)
        try:
            return cho_solve((np.linalg.cholesky(matrix).T, False), right, check_finite=False)
        except np.linalg.LinAlgError:
            continue
    return np.zeros_like(right)  # no step
