import numpy as np
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from packaging.version import Version
from sklearn.model_selection import StratifiedGroupKFold

from twinplane.evaluation.folds import deal_folds

GROUPS = np.repeat(np.arange(12), 2)
LABELS = GROUPS % 3


def test_groups_are_dealt_alike_under_every_scikit_learn():
    """Stored scores can be joined only on the same splits. These are version 1.9's."""
    assert deal_folds(LABELS, GROUPS, 4, 0)[::2].tolist() == [2, 1, 0, 1, 2, 3, 0, 0, 2, 3, 3, 1]


@given(st.integers(0, 10_000))
def test_each_fold_gets_its_share_of_every_class(seed):
    folds = deal_folds(LABELS, GROUPS, 4, seed)
    assert np.bincount(3 * folds + LABELS).tolist() == [2] * 12


@pytest.mark.skipif(Version(sklearn.__version__) < Version("1.9"), reason="it shuffles wrongly")
@given(st.integers(0, 10_000))
def test_the_folds_are_those_of_scikit_learns_own_shuffle(seed):
    random = np.random.default_rng(seed)
    labels, groups = random.integers(3, size=80), random.choice(list("abcdefghijkl"), 80)
    folds = deal_folds(labels, groups, 4, seed)
    dealer = StratifiedGroupKFold(4, shuffle=True, random_state=seed)
    for fold, (_, held_out) in enumerate(dealer.split(labels, labels, groups)):
        assert np.flatnonzero(folds == fold).tolist() == held_out.tolist()
