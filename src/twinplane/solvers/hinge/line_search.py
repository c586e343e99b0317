"""The exact minimum of the hinge objective along a line.

The slope along the line grows steadily with the quadratic, and jumps at each term's kink.
``side[i]`` is 1 where term i pays a loss, −1 where it does not, and 0 where it is held.
"""

import numpy as np

from twinplane.solvers.compiled import jit

NEVER = 1e300
FEW = 6  # kinks that are quicker to sort than to bracket further


@jit
def _sift_down(heap: np.ndarray, size: int, node: int, when: np.ndarray) -> None:
    item = heap[node]
    while 2 * node + 1 < size:
        child = 2 * node + 1
        if child + 1 < size and when[heap[child + 1]] < when[heap[child]]:
            child += 1
        if when[heap[child]] >= when[item]:
            break
        heap[node] = heap[child]
        node = child
    heap[node] = item


@jit
def line_search(
    slope: float,
    curvature: float,
    shortfall: np.ndarray,
    rate: np.ndarray,
    side: np.ndarray,
    c: np.ndarray,
    when: np.ndarray,
    terms: np.ndarray,
) -> tuple[float, int, int]:
    """Return the best step, the term on whose kink it ends (or −1), and the kinks passed.

    ``shortfall`` is h − g·z and ``rate`` is g·direction. ``when`` is scratch space, and the terms
    passed are left at the end of ``terms``.
    """
    m = len(rate)
    squares = 0.0
    for i in range(m):
        squares += rate[i] * rate[i]
    # A term that depends on the held ones moves by rounding alone, and must not join them.
    still = 1e-10 * np.sqrt(squares / m)
    for i in range(m):
        approach = side[i] * rate[i]
        time = max(side[i] * shortfall[i], 0.0) / max(approach, 1e-150)
        when[i] = time if approach > still else NEVER

    # Bracket the minimum with whole-array passes, so that few kinks need sorting.
    low, high = -1.0, -slope / curvature if curvature > 0.0 else 0.5 * NEVER
    before_low, before_high = 0.0, float(m)
    for _ in range(40 if curvature > 0.0 else 0):
        trial = 0.25 * high if low < 0.0 else 0.5 * (low + high)
        jumps = count = 0.0
        for i in range(m):
            passed = 1.0 if when[i] <= trial else 0.0
            jumps += passed * c[i] * abs(rate[i])
            count += passed
        if slope + jumps + curvature * trial < 0.0:
            low, before_low = trial, count
            if before_high == m and count <= FEW:
                break
        else:
            high, before_high = trial, count
        if before_high - before_low <= FEW:
            break
    size = root = np.intp(0)  # for a plain 0, Numba would compile ``_sift_down`` again
    passed_count = 0
    for i in range(m):
        if when[i] <= high:
            if when[i] <= low:
                slope += c[i] * abs(rate[i])
                passed_count += 1
                terms[m - passed_count] = i
            else:
                terms[size] = i
                size += 1
    for node in range(size // 2 - 1, -1, -1):
        _sift_down(terms, size, node, when)

    while size > 0:
        i = terms[0]
        if slope + curvature * when[i] > 0.0:
            break
        slope += c[i] * abs(rate[i])
        if slope + curvature * when[i] >= 0.0 or (size == 1 and curvature == 0.0):
            return when[i], i, passed_count
        size -= 1
        terms[0] = terms[size]
        _sift_down(terms, size, root, when)
        passed_count += 1
        terms[m - passed_count] = i
    return (-slope / curvature if curvature > 0.0 else 0.0), -1, passed_count
