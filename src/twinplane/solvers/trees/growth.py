"""Grow one tree until no leaf can be split."""

import numpy as np

from twinplane.solvers.compiled import jit
from twinplane.solvers.trees.cuts import CLEARLY, MOST_BINS, best_cut
from twinplane.solvers.trees.twin_planes import twin_normals

ROWS_A_FEATURE = 4  # in a smaller node, planes fit the noise


@jit(fastmath=False)
def grow(
    X: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    rows: np.ndarray,
    classes: int,
    alone: int,
    together: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, ...]:
    """The arrays of a ``Tree`` on ``X[rows]``, then each node's weight of each class.

    A node draws ``together`` features for its twin planes, and tries ``alone`` of them one by one.
    ``rows`` is reordered.
    """
    n = len(rows)
    rights, starts = np.zeros(2 * n, np.int32), np.zeros(2 * n + 1, np.int32)
    thresholds, masses = np.zeros(2 * n), np.empty((2 * n, classes), np.float32)
    features, coefs = np.empty(n * together, np.int32), np.empty(n * together, np.float32)
    pool, drawn = np.empty(X.shape[1], np.int64), np.empty(together, np.int64)
    for j in range(len(pool)):
        pool[j] = j
    room, projected, scratch = np.empty(n * together), np.empty(n), np.empty(n, np.int64)
    node_y, node_weights = np.empty(n, np.int64), np.empty(n)
    codes, totals = np.empty(classes, np.int64), np.empty(classes)
    bins = np.empty(MOST_BINS * classes)
    # Each waiting node's span of ``rows``, and its parent if it is a right child.
    begins, ends, parents = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n, np.int64)
    begins[0], ends[0], parents[0] = 0, n, -1
    node, waiting, terms = -1, 1, 0
    while waiting:
        node, waiting = node + 1, waiting - 1
        begin, end = begins[waiting], ends[waiting]
        if parents[waiting] >= 0:
            rights[parents[waiting]] = node
        starts[node + 1] = terms
        own, m = rows[begin:end], end - begin
        present = _weigh_classes(y, weights, own, masses[node], totals, codes)
        if present < 2:
            continue
        labels, row_weights, sums = node_y[:m], node_weights[:m], totals[:present]
        for i in range(m):
            labels[i], row_weights[i] = codes[y[own[i]]], weights[own[i]]
        has_planes = m >= ROWS_A_FEATURE * together
        wanted = together if has_planes else alone
        columns = room[: wanted * m].reshape(wanted, m)
        found = _draw_columns(X, own, pool, drawn, columns, rng)

        best, edge, first, used = 0.0, 0.0, 0, 1
        for j in range(min(found, alone)):
            purity, cut = best_cut(columns[j], labels, row_weights, sums, bins)
            if purity > best * CLEARLY:
                best, edge, first = purity, cut, j
        if best == 0:
            continue
        coefs[terms] = 1.0
        if has_planes and found > 1:
            one, other = _draw_two_classes(labels, scratch, rng)
            normals = twin_normals(columns[:found], labels, row_weights, one, other)
            best += _gain_by_chance(row_weights, sums) * (found - 1)
            for side in range(2):
                _project(columns[:found], normals[side], projected)
                purity, cut = best_cut(projected[:m], labels, row_weights, sums, bins)
                if purity > best * CLEARLY:
                    best, edge, first, used = purity, cut, 0, found
                    for j in range(found):
                        coefs[terms + j] = normals[side, j]
        for j in range(used):
            features[terms + j] = drawn[first + j]
        _project(columns[first : first + used], coefs[terms : terms + used], projected)
        left, thresholds[node] = _partition(own, projected, edge, scratch)
        terms += used
        starts[node + 1] = terms
        begins[waiting], parents[waiting] = begin + left, node
        begins[waiting + 1], ends[waiting + 1], parents[waiting + 1] = begin, begin + left, -1
        waiting += 2
    count = node + 1
    planes = starts[: count + 1], features[:terms], coefs[:terms]
    return (rights[:count], thresholds[:count], *planes, masses[:count])


@jit(fastmath=False)
def _weigh_classes(
    y: np.ndarray,
    weights: np.ndarray,
    rows: np.ndarray,
    masses: np.ndarray,
    totals: np.ndarray,
    codes: np.ndarray,
) -> int:
    """Count the classes that are here. ``codes`` numbers those anew, as ``totals`` lists them."""
    for k in range(len(totals)):
        totals[k] = 0.0
    for i in range(len(rows)):
        totals[y[rows[i]]] += weights[rows[i]]
    present = 0
    for k in range(len(totals)):
        masses[k] = totals[k]
        if totals[k] > 0:
            codes[k], totals[present] = present, totals[k]
            present += 1
    return present


@jit
def _draw_columns(
    X: np.ndarray,
    rows: np.ndarray,
    pool: np.ndarray,
    drawn: np.ndarray,
    columns: np.ndarray,
    rng: np.random.Generator,
) -> int:
    """Fill ``columns`` with random features that vary among ``rows``, and count those found."""
    found = 0
    for j in range(len(pool)):
        pick = j + int(rng.random() * (len(pool) - j))
        pool[j], pool[pick] = pool[pick], pool[j]
        feature, varies = pool[j], False
        reference = X[rows[0], feature]
        for i in range(len(rows)):
            value = columns[found, i] = X[rows[i], feature]
            varies |= value != reference
        drawn[found] = feature
        found += varies
        if found == len(columns):
            break
    return found


@jit
def _draw_two_classes(
    y: np.ndarray, scratch: np.ndarray, rng: np.random.Generator
) -> tuple[int, int]:
    """The class of a random row, and that of a random row of another class."""
    one, others = y[int(rng.random() * len(y))], 0
    for i in range(len(y)):
        scratch[others] = y[i]
        others += y[i] != one
    return one, scratch[int(rng.random() * others)]


@jit(fastmath=False)  # a row must be projected here exactly as it is when it is predicted
def _project(columns: np.ndarray, coefs: np.ndarray, projected: np.ndarray) -> None:
    for i in range(columns.shape[1]):
        projected[i] = 0.0
    for j in range(len(columns)):
        coef = coefs[j]
        for i in range(columns.shape[1]):
            projected[i] += coef * columns[j, i]


@jit(fastmath=False)
def _partition(
    rows: np.ndarray, values: np.ndarray, edge: float, scratch: np.ndarray
) -> tuple[int, float]:
    """Put the rows below ``edge`` first. Return their count, and the middle of the gap."""
    left, right, below, above = 0, 0, -np.inf, np.inf
    for i in range(len(rows)):
        goes_left = values[i] < edge
        rows[left] = scratch[right] = rows[i]
        left += goes_left
        right += not goes_left
        below = max(below, values[i] if goes_left else -np.inf)
        above = min(above, np.inf if goes_left else values[i])
    for i in range(right):
        rows[left + i] = scratch[i]
    return left, (below + above) / 2


@jit
def _gain_by_chance(weights: np.ndarray, totals: np.ndarray) -> float:
    """About the purity that a plane gains with each further coefficient, on random labels.

    Planes must beat a single feature by this, or they would win by fitting irrelevant features. A
    coefficient explains one row's worth of variance, of which a cut keeps 2/π.
    """
    total = squares = class_squares = 0.0
    for i in range(len(weights)):
        total += weights[i]
        squares += weights[i] ** 2
    for k in range(len(totals)):
        class_squares += totals[k] ** 2
    gini = 1 - class_squares / total**2
    return 2 / np.pi * gini / (len(totals) - 1) * squares / total
