import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.conftest import blobs, split_of
from twinplane.data.sources.loading import load_dataset
from twinplane.errors import UserError
from twinplane.evaluation.lookup import protocol_path
from twinplane.evaluation.preparation import write_split
from twinplane.evaluation.split import Split, derive_seed
from twinplane.tasks.classification.target import class_position


@pytest.mark.parametrize(
    ("name", "train", "test"), [("bupa", 241, 104), ("titanic", 1540, 661), ("hepatitis", 108, 47)]
)
def test_the_split_has_the_papers_sizes_and_is_stratified(name, train, test):
    table = load_dataset({"name": name})
    data = split_of(table)
    assert (len(data.y_train), len(data.y_test)) == (train, test)
    assert abs(data.y_test.sum() - test * table.labels.mean()) <= 1


def test_test_rows_reach_the_training_rows_only_when_the_whole_table_is_normalised():
    is_test = np.arange(120) >= 90
    table, altered = blobs(is_test=is_test), blobs(is_test=is_test)
    for each in (table, altered):
        each.features.loc[3, "a"] = np.nan
    altered.features.loc[is_test, "a"] += 100
    np.testing.assert_array_equal(split_of(table).X_train, split_of(altered).X_train)
    whole = split_of(altered, normalize="whole")
    np.testing.assert_allclose(np.vstack([whole.X_train, whole.X_test]).mean(axis=0), 0, atol=1e-12)
    assert whole.X_train[:, 0].max() < 0


@given(st.integers(0, 2**32 - 1), st.integers(2, 8))
def test_a_group_stays_on_one_side_of_the_split_and_of_every_fold(seed, size):
    groups = np.random.default_rng(seed).permutation(120) // size
    table = blobs(groups=groups)
    table.features["a"] = groups.astype(float)
    data = split_of(table, seed, normalize="none")
    assert not set(data.X_train[:, 0]) & set(data.X_test[:, 0])
    assert set(data.y_train) == set(data.y_test) == {0, 1}
    for train, held_out in data.cross_validation():
        assert not set(data.X_train[train, 0]) & set(data.X_train[held_out, 0])


def test_a_small_class_gets_fewer_folds_and_a_tiny_one_a_message(tmp_path):
    table = blobs()
    table.labels = (np.arange(120) < 4).astype(int)
    data = split_of(table)
    assert [data.y_train[held_out].sum() for _, held_out in data.cross_validation()] == [1, 1, 1]
    table.save(tmp_path / "table.parquet")
    with pytest.raises(UserError, match=r"'mine'.*Class 'yes' has 1 training rows"):
        write_split(
            tmp_path / "split.npz",
            tmp_path / "table.parquet",
            "mine",
            0,
            protocol_path("holdout"),
            4,
            "train",
            test_size=0.75,
        )


def test_a_split_is_stored_whole(data, tmp_path):
    data.save(tmp_path / "split.npz")
    np.testing.assert_equal(vars(Split.load(tmp_path / "split.npz")), vars(data))


def test_seeds_are_the_same_everywhere():
    assert derive_seed("bupa", 0) == 0x42648A6A  # the first 4 bytes of SHA-256 of "('bupa', 0)"


@pytest.mark.parametrize(("name", "position"), [(True, 3), (False, 2), (1, 0), ("ILL", 1)])
def test_a_class_is_found_however_yaml_read_its_name(name, position):
    assert class_position(name, ["1", "Ill", "No", "Yes"]) == position
