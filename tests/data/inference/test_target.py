import numpy as np
import pandas as pd
import pytest

from tests.data.frames import assert_same, with_cell
from twinplane.data.reading import read_table
from twinplane.errors import UserError


@pytest.mark.parametrize(
    ("labels", "positive", "classes", "codes"),
    [
        (["None", "mild"] * 2, None, ["mild", "None"], [1, 0, 1, 0]),
        (["10", "9", "+10.0", "9.000e+00"], None, ["9", "10"], [1, 0, 1, 0]),
        (["a", "b"] * 2, "A", ["b", "a"], [1, 0, 1, 0]),
        (["a", "b", "c", "b"], "b", ["not b", "b"], [0, 1, 0, 1]),
        (["yes", "no"] * 2, False, ["yes", "no"], [0, 1, 0, 1]),
        (["+", "-"] * 2, None, ["-", "+"], [1, 0, 1, 0]),
        (["01", "02"] * 2, 1, ["02", "01"], [1, 0, 1, 0]),
        (["1.1", "1.10"] * 2, None, ["1.1", "1.10"], [0, 1, 0, 1]),
        (["1.1", "1.10"] * 2, "1.1", ["1.10", "1.1"], [1, 0, 1, 0]),
        (["1", "01"] * 2, None, ["01", "1"], [1, 0, 1, 0]),
        (["1e3", "1000"] * 2, None, ["1000", "1e3"], [1, 0, 1, 0]),
        ([str(2**60), str(2**60 + 1)] * 2, None, [str(2**60), str(2**60 + 1)], [0, 1, 0, 1]),
        (["1.0", "0.0"] * 2, None, ["0", "1"], [1, 0, 1, 0]),
        (["1,0", "0,0"] * 2, None, ["0", "1"], [1, 0, 1, 0]),
        (["+1", "-1"] * 2, None, ["-1", "1"], [1, 0, 1, 0]),
        (["EU", "NA"] * 2, None, ["EU", "NA"], [0, 1, 0, 1]),
        ([0, 1] * 2, 0.0, ["1", "0"], [1, 0, 1, 0]),
    ],
)
def test_classes(labels, positive, classes, codes, patients, write):
    table = read_table(write(patients.assign(outcome=labels * 10)), "outcome", positive=positive)
    assert (table.classes, table.labels.tolist()) == (classes, codes * 10)


def test_many_numbered_classes_differ_from_a_count(write):
    codes = np.arange(260) % 26
    frame = pd.DataFrame({"x": np.linspace(0, 1, 260), "y": codes})
    assert read_table(write(frame), "y").labels.tolist() == codes.tolist()
    with pytest.raises(UserError, match="is continuous"):
        read_table(write(frame.assign(y=np.where(frame.x < 0.3, codes, 0))), "y")


def test_a_rare_class_is_left_out_with_a_notice(patients, write):
    table = read_table(write(with_cell(patients, "outcome", "wel")), "outcome")
    assert_same(table, patients.drop(index=3))
    assert table.notices == [
        "Left out 1 row of 'wel', since a class needs 3 rows to be split: row 5. "
        "Did you mean 'well'?"
    ]


def test_a_rare_class_counts_among_the_rest_and_cannot_be_the_positive_one(patients, write):
    path = write(with_cell(patients, "outcome", "dead"))
    assert np.bincount(read_table(path, "outcome", positive="well").labels).tolist() == [21, 19]
    with pytest.raises(UserError, match="'dead' of 'outcome' has 1 row"):
        read_table(path, "outcome", positive="dead")


def test_a_target_of_mostly_rare_classes_is_refused(patients, write):
    frame = patients.assign(outcome=[*"aaabbb", *(f"name {i}" for i in range(34))])
    with pytest.raises(UserError, match="too few to split"):
        read_table(write(frame), "outcome")
