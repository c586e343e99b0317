"""IFTSVM's scores, row by row from their definition."""

import numpy as np


def fuzzy_scores(X, y, radius=1.0, counts=None):
    counts = np.ones(len(y)) if counts is None else counts
    means = np.array([np.average(X[y == k], axis=0, weights=counts[y == k]) for k in (0, 1)])
    d = np.linalg.norm(X - means[y], axis=1)
    r = np.array([d[y == k].max() for k in (0, 1)])
    memberships, scores = 1 - d / (r[y] + 1e-4), np.empty(len(y))
    for i, mu in enumerate(memberships):
        near = np.linalg.norm(X - X[i], axis=1) < radius * r.max()
        nu = (1 - mu) * counts[near & (y != y[i])].sum() / counts[near].sum()
        if nu == 0:
            scores[i] = mu
        elif mu <= nu:
            scores[i] = 0
        else:
            scores[i] = (1 - nu) / (2 - mu - nu)
    return np.where([scores[y == k].any() for k in y], scores, memberships)
