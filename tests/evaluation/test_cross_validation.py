import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.conftest import blobs
from twinplane.errors import UserError
from twinplane.evaluation.lookup import protocol_named, protocol_path
from twinplane.evaluation.preparation import write_split
from twinplane.evaluation.split import Split


def folds_of(table, seed, count):
    protocol = protocol_named("kfold")
    return np.array([protocol.test_rows(table, seed, count, fold) for fold in range(count)])


def split_file(folder, table, **design):
    table.save(folder / "table.parquet")
    place = {"name": "mine", "seed": 0, "folds": 3, "normalize": "train"}
    path = protocol_path("kfold")
    write_split(folder / "split.npz", folder / "table.parquet", protocol=path, **place, **design)
    return Split.load(folder / "split.npz")


@given(st.integers(0, 2**32 - 1), st.integers(2, 10))
def test_each_row_is_tested_once_and_each_fold_has_its_share_of_each_class(seed, count):
    table = blobs(101, "abc")
    folds = folds_of(table, seed, count)
    assert (folds.sum(axis=0) == 1).all()
    assert np.ptp([np.bincount(table.labels[fold]) for fold in folds], axis=0).max() <= 1
    assert (folds != folds_of(table, seed + 1, count)).any()


@given(st.integers(0, 2**32 - 1), st.integers(2, 8))
def test_a_group_lies_in_one_fold(seed, size):
    groups = np.random.default_rng(seed).permutation(120) // size
    fold_of_row = folds_of(blobs(groups=groups), seed, 5).argmax(axis=0)
    assert (pd.Series(fold_of_row).groupby(groups).nunique() == 1).all()


def test_the_folds_of_a_repeat_are_one_partition_with_noise_of_their_own(tmp_path):
    first, second = (split_file(tmp_path, blobs(), outer_folds=2, fold=fold) for fold in (0, 1))
    assert sorted([*first.rows, *second.rows]) == list(range(120))
    assert first.seed != second.seed


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (blobs(12), "largest class has 6 rows, too few for 10"),
        (blobs(groups=np.arange(120) // 20), "6 groups, too few for 10 folds"),
    ],
)
def test_too_many_folds_are_refused_with_the_cure(tmp_path, table, message):
    with pytest.raises(UserError, match=f"'mine'.*{message}.*Lower `outer_folds`"):
        split_file(tmp_path, table, outer_folds=10, fold=0)
