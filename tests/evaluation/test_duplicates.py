import itertools

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from twinplane.evaluation import duplicates
from twinplane.labels import contradictions

ROWS = st.lists(
    st.tuples(
        st.sampled_from([0.0, -0.0, 1.5, None]), st.sampled_from(["a", None]), st.integers(0, 2)
    ),
    min_size=1,
    max_size=90,
)


@given(ROWS)
def test_contradictions_are_those_of_comparing_every_pair(rows):
    numbers, words, labels = zip(*rows, strict=True)
    features = pd.DataFrame({"x": np.array(numbers, float), "w": pd.Categorical(words)})
    expected = [
        [j for j, other in enumerate(rows) if other[:2] == row[:2] and other[2] != row[2]]
        for row in rows
    ]
    patterns, labels = duplicates.patterns_of(features), np.array(labels)
    assert contradictions.disagreeing_rows(patterns, labels).tolist() == list(map(len, expected))
    listed = [tuple(others[: contradictions.MOST_LISTED]) for others in expected]
    assert contradictions.contradicted_rows(patterns, labels) == listed


def cases(X):
    features = pd.DataFrame(X)
    return duplicates.cases_of(features, duplicates.patterns_of(features))


def test_equal_measurements_are_copies():
    X = np.random.default_rng(0).normal(size=(50, 4))
    found = cases(X[[*range(50), 7, 7]])
    assert len(set(found)) == 50
    assert found[7] == found[50] == found[51]


def test_rows_that_are_equal_by_chance_are_separate_cases():
    X = np.array(list(itertools.product([0, 1], repeat=3)) * 5)
    assert len(set(cases(X))) == 40


def test_a_very_common_row_is_no_copy():
    X = np.random.default_rng(0).normal(size=(200, 12))
    X[:50] = 0
    assert len(set(cases(X))) == 200
