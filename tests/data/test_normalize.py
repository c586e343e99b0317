import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import VarianceThreshold
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from twinplane.data.normalize import make_preprocessor
from twinplane.data.reading import read_table


@given(seed=st.integers(0, 10_000), scale=st.booleans())
def test_agrees_with_scikit_learns_own_steps(seed, scale):
    random = np.random.RandomState(seed)
    frame = pd.DataFrame(random.normal(5, 3, (50, 2)), columns=["a", "b"]).assign(flat=0.5)
    frame["kind"] = pd.Categorical(random.choice(list("pqrs"), 50, p=[0.6, 0.3, 0.07, 0.03]))
    frame = frame.mask(random.rand(50, 4) < 0.15)
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    reference = make_pipeline(
        make_column_transformer(
            (SimpleImputer(strategy="median"), ["a", "b", "flat"]),
            (make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot), ["kind"]),
        ),
        VarianceThreshold(),
        StandardScaler(with_mean=scale, with_std=scale),
    )
    ours = clone(make_preprocessor(scale))
    train, test = frame[:30], frame[30:]
    np.testing.assert_allclose(
        ours.fit_transform(train), reference.fit_transform(train), atol=1e-12
    )
    np.testing.assert_allclose(ours.transform(test), reference.transform(test), atol=1e-12)


def test_columns_that_are_constant_or_empty_in_training_are_dropped():
    train = pd.DataFrame({"x": [1.0, 2, 3], "flat": 0.1, "empty": np.nan})
    fitted = make_preprocessor(scale=False).fit(train)
    assert fitted.get_feature_names_out().tolist() == ["x"]
    assert fitted.transform(train.assign(flat=9.0, empty=4.0)).tolist() == [[1], [2], [3]]
    assert train["empty"].isna().all()


def test_a_fitted_pipeline_takes_rows_straight_from_pandas(patients, write):
    path = write(patients.assign(ward=[1, 2, 3, 4] * 10, smoker=[True, False] * 20))
    table = read_table(path, "outcome", categorical="ward")
    model = make_pipeline(make_preprocessor(), LogisticRegression())
    model.fit(table.features, table.label_names)
    new = pd.read_csv(path).iloc[:, ::-1]
    new = new.assign(city=" " + new.city.str.upper(), ward=new.ward * 1.0).rename(columns=str.title)
    np.testing.assert_array_equal(model.predict_proba(new), model.predict_proba(table.features))
    assert model.predict(new).tolist() == patients.outcome.tolist()
    marked, blank = new.assign(Age="?", City="NA"), new.assign(Age=np.nan, City=None)
    np.testing.assert_array_equal(model.predict_proba(marked), model.predict_proba(blank))
    with pytest.raises(ValueError, match=r"lack columns.*age"):
        model.predict(new.drop(columns="Age"))


def test_codes_that_lost_their_leading_zeros_are_still_known():
    fitted = make_preprocessor(scale=False).fit(pd.DataFrame({"zip": ["02139", "94110"]}))
    assert fitted.transform(pd.DataFrame({"zip": [2139, 94110]})).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("values", [["NA", "?", "x"], ["a", "A", "a."], ["1", "1.0", "01"]])
def test_declared_values_stay_apart(values):
    table = pd.DataFrame({"v": pd.Categorical(values, values)})
    fitted = make_preprocessor(scale=False).fit(table)
    for rows in (table, table.astype(str)):
        np.testing.assert_array_equal(fitted.transform(rows), np.eye(3))
    for left_out in range(3):
        fitted = make_preprocessor(scale=False).fit(table.drop(index=left_out))
        for rows in (table, table.astype(str)):
            np.testing.assert_array_equal(fitted.transform(rows), np.delete(np.eye(3), left_out, 1))


def test_new_rows_of_a_mostly_empty_category(patients, write):
    path = write(patients.assign(remark=["late"] * 5 + ["early"] + [""] * 33 + ["?"]))
    table, raw = read_table(path, "outcome"), pd.read_csv(path)
    fitted = make_preprocessor(scale=False).fit(table.features)
    np.testing.assert_array_equal(fitted.transform(raw), fitted.transform(table.features))
    # Also if gaps were not the commonest value in training, and if the reader was never used.
    for training in (table.features[:8], raw[:39].drop(columns="outcome")):
        fitted = make_preprocessor(scale=False).fit(training)
        encoded = pd.DataFrame(fitted.transform(raw), columns=fitted.get_feature_names_out())
        assert encoded[["remark=late", "remark=(empty)"]].sum().tolist() == [5, 34]


@pytest.mark.parametrize("dtype", ["category", "str"])
def test_rare_categories_share_an_indicator_with_unseen_ones(dtype):
    towns = pd.Series([*"abbbccd", None], dtype=dtype)
    fitted = make_preprocessor(scale=False, max_categories=3).fit(pd.DataFrame({"town": towns}))
    assert fitted.get_feature_names_out().tolist() == ["town=b", "town=c", "town=(rare)"]
    new = pd.DataFrame({"town": pd.Series([*"abcdz", None], dtype=dtype)})
    assert fitted.transform(new).argmax(axis=1).tolist() == [2, 0, 1, 2, 2, 0]
    assert fitted.transform(new).sum(axis=1).tolist() == [1] * 6


def test_a_column_within_the_limit_of_categories_is_left_alone():
    frame = pd.DataFrame({"town": pd.Categorical([*"abbbccd"])})
    np.testing.assert_array_equal(
        make_preprocessor(max_categories=4).fit_transform(frame),
        make_preprocessor().fit_transform(frame),
    )
