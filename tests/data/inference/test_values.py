"""Cells that could be read in two ways, and columns that cannot be read at all."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.data.frames import with_cell
from twinplane.data.reading import read_table
from twinplane.errors import UserError

SAMPLES = Path(__file__).parents[1] / "samples"


def test_section_numbers_are_four_classes():
    table = read_table(SAMPLES / "section-numbers.csv", "grade")
    assert table.classes == ["1.1", "1.10", "1.2", "2.1"]
    assert np.bincount(table.labels).tolist() == [10] * 4


def test_a_workbooks_text_is_read_as_a_csv_file_is():
    table = read_table(SAMPLES / "text-thousands.xlsx", "outcome")
    assert table.features[:2].to_numpy().tolist() == [[920, 40.13], [2408, 41.87]]


def test_a_workbooks_numbers_are_never_thousands(tmp_path):
    frame = pd.DataFrame({"x": [2.408, 920] * 4, "text": ["41,87", "2"] * 4, "y": [*"aabb"] * 2})
    frame.to_excel(tmp_path / "t.xlsx", index=False)
    assert read_table(tmp_path / "t.xlsx", "y").features.iloc[0].tolist() == [2.408, 41.87]


def test_a_dot_is_no_class():
    table = read_table(SAMPLES / "dot-in-target.csv", "outcome")
    assert (len(table.labels), table.classes) == (36, ["no", "yes"])
    assert table.notices[0].startswith("Left out 4 rows with no outcome")


@pytest.mark.parametrize("gap", [".", "#NULL!", "#DIV/0!", "#VALUE!", r"\N"])
def test_the_gaps_of_other_programs(gap, patients, write):
    frame = with_cell(with_cell(patients, "age", gap), "city", gap)
    assert read_table(write(frame), "outcome").features.isna().sum().tolist() == [1, 0, 0, 1]


def test_north_america_stays_apart():
    path = SAMPLES / "na-is-a-value.csv"
    assert set(read_table(path, "outcome").features.region) == {"NA", "EU", "AS", "SA"}
    assert read_table(path, "outcome", missing="NA").features.region.isna().any()


@pytest.mark.parametrize(
    ("values", "is_value"),
    [
        (["NA", "EMEA", "LATAM", "APAC"], True),
        (["Na", "K", "Ca", "Mg"], True),
        (["NA", "M", "F", "F"], False),
        (["NA", "YES", "NO", "NO"], False),
        (["NA", "Lyon", "Nice", "Nice"], False),
    ],
)
def test_na_is_a_value_among_codes_or_on_request(values, is_value, patients, write):
    path = write(patients.assign(city=values * 10))
    assert read_table(path, "outcome").features.city.notna().all() == is_value
    assert read_table(path, "outcome", not_missing="NA").features.city.tolist() == values * 10


def test_na_is_a_gap_in_a_file_that_writes_gaps_so(patients, write):
    frame = with_cell(patients.assign(city=["NA", "NY", "CA", "TX"] * 10), "age", "NA")
    assert read_table(write(frame), "outcome").features.city.isna().sum() == 10


def test_a_column_that_is_filled_for_one_class_is_left_out():
    assert list(read_table(SAMPLES / "filled-for-one-class.csv", "outcome").features) == ["a", "b"]


def test_one_refusal_names_every_column(patients, write):
    with pytest.raises(UserError, match=r"(?s)'years' has '>20'.*'jobs' has"):
        read_table(SAMPLES / "open-ended.csv", "outcome")
    frame = with_cell(with_cell(patients, "age", "inf"), "income", "lots")
    with pytest.raises(UserError, match=r"(?s)'wieght'.*'town'.*'age'.*'income'"):
        read_table(write(frame), "outcome", drop="wieght", keep="town")
    with pytest.raises(UserError, match=r"(?s)lacks the column 'age'.*lacks the column 'income'"):
        test = write(patients.drop(columns=["age", "income"]), "test.csv")
        read_table(write(patients), "outcome", test_path=test)
    many = patients.assign(**{f"x{j}": frame.income for j in range(30)})
    with pytest.raises(UserError, match=r"Also at fault: x12, .*x29\."):
        read_table(write(many), "outcome")


def test_a_test_file_may_write_percentages_and_truths_otherwise(patients, write):
    frame = patients.assign(share=patients.age / 100, member=patients.age > 50)
    shown = frame.assign(share=patients.age.astype(str) + "%")
    test = write(frame[30:].astype({"member": int}), "test.csv")
    table = read_table(write(shown[:30]), "outcome", test_path=test)
    assert table.features.share.tolist() == patients.age.tolist()
    assert table.features.member.cat.codes.tolist() == frame.member.tolist()
