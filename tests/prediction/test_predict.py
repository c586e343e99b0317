"""The same cases get the same answers, however they were saved and whoever asks."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinplane import UserError, load_model
from twinplane.cli import main
from twinplane.data.conventions import ReadingRules
from twinplane.data.reading import read_table
from twinplane.prediction.design import Design
from twinplane.prediction.fitting import fit_model
from twinplane.prediction.new_rows import read_new_rows
from twinplane.prediction.storage import save_model

SAMPLES = Path(__file__).parent / "samples"
NEW = pd.read_csv(SAMPLES / "new.csv")


@pytest.fixture(scope="module")
def model_file(tmp_path_factory):
    table = read_table(SAMPLES / "train.csv", "outcome", keep="member")
    design = Design("sklearn.linear_model.LogisticRegression", {})
    path = tmp_path_factory.mktemp("model") / "winner.model"
    save_model(fit_model(table, design, "L", "accuracy"), path)
    return path


@pytest.fixture
def predict(model_file, tmp_path):
    def predict(file, *flags):
        out = tmp_path / "out.csv"
        status = main(["predict", str(model_file), str(file), "--out", str(out), *flags])
        return None if status else pd.read_csv(out)

    return predict


def rules_for(values):
    return ReadingRules.of(read_table({"x": values, "y": np.arange(len(values)) % 3}, "y"))


def read(values, rules, **options):
    return read_new_rows(pd.DataFrame({"x": values}), rules, **options)


@pytest.mark.parametrize("name", ["new-percent-cells.xlsx", "new-ones-and-zeros.csv"])
def test_other_spellings_get_the_same_answers(name, predict):
    expected = predict(SAMPLES / "new.csv")
    assert list(expected)[:3] == ["row", "id", "prediction"] and expected.id.equals(NEW.id)
    assert expected.prediction.tolist() == ["no", "yes"] * 4
    pd.testing.assert_frame_equal(predict(SAMPLES / name), expected)


def test_another_unit_is_refused_with_both_ranges(predict, capsys):
    assert predict(SAMPLES / "new-in-grams.csv") is None
    said, weights = capsys.readouterr().err, pd.read_csv(SAMPLES / "train.csv").weight
    for phrase in ("'weight'", "2780 to 4180", f"{weights.min()} to {weights.max()}"):
        assert phrase in said
    assert "--extrapolate" in said
    assert len(predict(SAMPLES / "new-in-grams.csv", "--extrapolate")) == 8


@pytest.mark.parametrize("bare", [[7], [0], [5, 6, 7], range(8)])
@pytest.mark.parametrize("ids", [NEW.id, [*"abcdefgh"], [f"Ann {c}" for c in "ABCDEFGH"], range(8)])
def test_a_row_with_only_its_identifier_is_answered(bare, ids, predict, tmp_path):
    frame = NEW.assign(id=ids).astype(object)
    frame.iloc[list(bare), 1:] = None
    frame.to_csv(tmp_path / "new.csv", index=False)
    assert predict(tmp_path / "new.csv").id.tolist() == list(ids)


@pytest.mark.parametrize("note", ["Source: the club", "Exported on 3 May 2024,,,", "Total,,,28"])
def test_a_note_below_the_rows_is_skipped(note, predict, tmp_path):
    (tmp_path / "new.csv").write_text((SAMPLES / "new-last-row-bare.csv").read_text() + note)
    assert predict(tmp_path / "new.csv").id.equals(NEW.id)


@pytest.mark.parametrize("last", [",30%,,", ",,True,", ",,,3.5"])
def test_a_last_row_with_one_value_is_answered(last, predict, tmp_path):
    (tmp_path / "new.csv").write_text((SAMPLES / "new.csv").read_text() + last)
    assert len(predict(tmp_path / "new.csv")) == 9


def test_a_row_of_units_is_skipped(predict, tmp_path):
    text = (SAMPLES / "new.csv").read_text().replace("\n", "\n,%,,kg\n", 1)
    (tmp_path / "new.csv").write_text(text)
    assert predict(tmp_path / "new.csv").id.equals(NEW.id)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_python_gives_the_commands_answers_and_notices(library, model_file, predict, capsys):
    file = SAMPLES / "new-last-row-bare.csv"
    expected, frame = predict(file), pytest.importorskip(library).read_csv(file)
    with pytest.warns(UserWarning, match="3 missing values will be imputed") as notices:
        assert load_model(model_file).predict(frame).tolist() == expected.prediction.tolist()
    assert str(notices[0].message) in capsys.readouterr().out


def test_python_refuses_another_unit_too(model_file):
    model, grams = load_model(model_file), NEW.assign(weight=NEW.weight * 1000, share="lots")
    with pytest.raises(UserError, match=r"(?s)'share'.*'weight'.*extrapolate=True"):
        model.predict(grams)
    with warnings.catch_warnings(action="ignore"):
        assert len(model.predict(grams.assign(share=NEW.share), extrapolate=True)) == 8


@given(seed=st.integers(0, 1000), rows=st.integers(1, 60), power=st.sampled_from([-3, -2, 2, 3]))
def test_a_unit_is_told_from_a_few_outliers(seed, rows, power):
    random = np.random.default_rng(seed)
    rules, values = rules_for(random.normal(170, 9, 60)), random.normal(170, 9, rows)
    assert not read(values, rules).notices
    with pytest.raises(UserError, match="far outside"):
        read(values * 10.0**power, rules)
    if outliers := min(3, rows // 2):
        values[:outliers] *= 10.0**power
        assert f"{outliers} value" in read(values, rules).notices[0]


@pytest.mark.parametrize(
    ("unit", "scale", "new", "expected"),
    [
        ("%", 1, [0.25], [25]),
        ("%", 1, [25], [25]),
        ("%", 1, ["30%", 0.25, None], [30, 25, np.nan]),
        ("%", 0.01, [0.25], [0.25]),
        ("%", 0.01, [0.0025], [0.25]),
        ("", 0.01, ["25%"], [0.25]),
        ("", 1, ["25%"], [25]),
    ],
)
def test_percentages_are_on_the_scale_of_training(unit, scale, new, expected):
    rules = rules_for([f"{scale * value:.4f}{unit}" for value in np.linspace(5, 80, 12)])
    np.testing.assert_array_equal(read(new, rules).features.x, expected)


TRUTHS = [(True, False), (1, 0), (1.0, 0.0), ("yes", "no"), ("Y", "N"), ("TRUE", "FALSE")]


@pytest.mark.parametrize("trained", TRUTHS)
def test_any_way_to_write_yes_and_no(trained):
    rules = rules_for(list(trained) * 6)
    for new in TRUTHS:
        pd.testing.assert_frame_equal(read(new, rules).features, read(trained, rules).features)


def test_f_beside_m_is_not_false():
    assert "never saw '0'" in read([0], rules_for([*"FM"] * 6)).notices[0]
