"""The search's metrics must equal scikit-learn's to the last bit, or ties would break elsewhere."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from twinplane.metrics.auc import roc_auc
from twinplane.metrics.confusion import FROM_CONFUSION, confusion_matrices

ORIGINALS = {
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "f1_macro": partial(metrics.f1_score, average="macro"),
    "matthews_corrcoef": metrics.matthews_corrcoef,
}


@pytest.mark.parametrize("name", FROM_CONFUSION)
@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(1, 300), st.integers(2, 12))
def test_confusion_metrics(name, seed, rows, n_labels):
    rng = np.random.default_rng(seed)
    truth, *guesses = rng.choice(n_labels, (3, rows), p=rng.dirichlet([0.5] * n_labels))
    found = map(FROM_CONFUSION[name], confusion_matrices(truth, np.array(guesses), n_labels))
    assert list(found) == [ORIGINALS[name](truth, guess) for guess in guesses]


@settings(max_examples=100)
@given(st.integers(0, 2**32), st.integers(0, 300), st.sampled_from([-2, 0, 1, 9]))
def test_roc_auc(seed, rows, decimals):
    rng = np.random.default_rng(seed)
    positive = np.append([True, False], rng.random(rows) < 0.3)
    decision = (positive + rng.normal(size=rows + 2)).round(decimals)
    assert roc_auc(positive, decision) == metrics.roc_auc_score(positive, decision)
