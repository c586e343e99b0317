"""However a table of scores is laid out, the same scores are read, or the doubt is named."""

import gzip
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.results.score_files.layouts import (
    DOUBTFUL,
    HEAD,
    LONG,
    RANKS,
    SAME,
    SCORES,
    SMALL,
    WIDE,
    cells,
    latex,
    pairs,
    rows,
    weka,
    with_column,
    with_row,
)
from twinplane.data.options import Options
from twinplane.errors import UserError
from twinplane.results.score_files import gathering
from twinplane.results.score_files.layout import Layout
from twinplane.results.score_files.reading import read_scores


def means(scores):
    (setting,) = scores.settings
    table = setting.table
    return pd.DataFrame(table.scores.mean(axis=2), table.datasets, table.classifiers)


def assert_scores(scores, expected=SCORES):
    pd.testing.assert_frame_equal(means(scores), expected, check_names=False, check_dtype=False)


@pytest.mark.parametrize("form", SAME)
def test_the_same_scores_in_any_layout(form, read):
    assert_scores(read(SAME[form]))


def test_percentiles_are_left_out_and_levels_of_noise_are_not(read):
    assert_scores(read(pd.concat([SCORES, SCORES.describe()]).to_csv()))
    levels = SCORES.set_axis(["0%", "5%", "10%", "25%", "50%", "75%"])
    assert_scores(read(levels.to_csv()), levels)


def test_a_compressed_file(tmp_path):
    (path := tmp_path / "t.tex.gz").write_bytes(gzip.compress(latex(HEAD, SCORES).encode()))
    assert_scores(read_scores(path, Layout(), Options()))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Dummy", [5.1, 3.3, 1.2, 9.9, 2.0, 1.4]),
        ("ZeroR", [50, 33, 25, 10, 50, 4]),
        ("Constant", [0] * 6),
        ("k-NN", [50, 33, 25, 10, 50, 4]),
        ("NB", [50, 33, 25, 10, 50, 4]),
        ("D", [50, 33, 25, 10, 50, 4]),
        ("RankSVM", [70.1, 72.3, 60.2, 80.9, 70.0, 71.4]),
        ("Nearest mean", [70.1, 72.3, 60.2, 80.9, 70.0, 71.4]),
        ("Forest (time series)", [70.1, 72.3, 60.2, 80.9, 70.0, 71.4]),
        ("Max", [70.1, 72.3, 60.2, 80.9, 70.0, 71.4]),
        ("All features", [70.1, 72.3, 60.2, 80.9, 70.0, 71.4]),
    ],
)
@pytest.mark.parametrize("position", [1, 3])
def test_a_weak_or_oddly_named_classifier_is_ranked(name, values, position, read):
    assert means(read(with_column(name, values, position)))[name].tolist() == values


@pytest.mark.parametrize(
    "values", [[1.2, 2.5, 3.1], [2, 5, 7], [0, 0, 0], [100, 100, 100], [95, 90, 100]]
)
@pytest.mark.parametrize("name", ["wine", "cpu", "L-1", "IR"])
def test_a_hard_or_easy_dataset_is_ranked(name, values, read):
    assert means(read(with_row(name, values))).loc[name].tolist() == values


@settings(max_examples=60)
@given(
    seed=st.integers(0, 10_000),
    shape=st.tuples(st.integers(2, 12), st.integers(2, 7)),
    form=st.sampled_from([(1, 3), (100, 1), (100, 0), (5000, 2)]),
)
def test_a_plain_table_of_random_scores_is_read_whole(seed, shape, form, tmp_path_factory):
    random, (scale, digits) = np.random.default_rng(seed), form
    values = random.uniform(0.3, 0.9, (shape[0], 1)) + random.uniform(-0.1, 0.1, shape)
    frame = pd.DataFrame((scale * values).round(digits)).add_prefix("C").add_prefix("set", axis=0)
    frame.to_csv(path := tmp_path_factory.getbasetemp() / "random.csv", float_format=f"%.{digits}f")
    assert_scores(read_scores(path, Layout(), Options()), frame)


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubtful_line_is_refused_with_the_flags_that_settle_it(name, read):
    with pytest.raises(UserError, match=f"'{re.escape(name)}' looks like .*--drop.*--keep"):
        read(DOUBTFUL[name])
    assert_scores(read(DOUBTFUL[name], drop=[name]))
    kept = means(read(DOUBTFUL[name], keep=[name]))
    assert name in (*kept.index, *kept.columns)


@pytest.mark.parametrize(
    "text",
    [
        WIDE.replace("Dataset", "Fold no."),
        SCORES.reset_index(drop=True).rename_axis("Validation fold").to_csv(),
        SCORES.set_axis([f"Fold {i}" for i in range(6)]).rename_axis("Dataset").to_csv(),
        SCORES.set_axis([f"Fold{i % 3}.Rep{i // 3}" for i in range(6)]).to_csv(),
        SCORES.reset_index(drop=True).rename_axis("outer_fold").to_csv() + "mean,1,2,3\nsd,1,1,1\n",
        SCORES.T.set_axis([f"split{i}_test_score" for i in range(6)], axis=1).to_csv(),
        LONG.assign(Dataset=LONG.index // 3).rename(columns={"Dataset": "random_state"}).to_csv(),
        LONG.assign(Dataset=[f"run_{i // 3}" for i in LONG.index]).to_csv(),
    ],
    ids=range(8),
)
def test_folds_are_never_datasets(text, read):
    np.testing.assert_array_equal(read(text).settings[0].table.scores, [SCORES.T])


@pytest.mark.parametrize(
    "text",
    [
        "Model,Accuracy,F1\nA,0.9,0.1\nB,0.8,0.2\n",
        ",Accuracy,F1\nA,0.9,0.1\nB,0.8,0.2\n",
        "Metric,A,B\nAccuracy,0.9,0.8\nF1,0.1,0.2\n",
    ],
)
def test_measures_are_never_datasets(text, read):
    assert means(read(text)).to_dict("list") == {"A": [0.9], "B": [0.8]}
    assert means(read(text, score="f1")).to_dict("list") == {"A": [0.1], "B": [0.2]}


def test_columns_of_ranks_beside_the_scores_are_doubted(read):
    text = SCORES.join(RANKS.set_axis(["R1", "R2", "R3"], axis=1)).to_csv()
    with pytest.raises(UserError, match=r"'R1' looks like .*ranks.*'R3' looks like .*ranks"):
        read(text)


def test_flags_say_what_no_name_does(read):
    folds = [SCORES.T]
    for scores in (
        read(SCORES.to_csv(index=False), test_size=0.1),
        read(WIDE, repeat=["Dataset"]),
    ):
        np.testing.assert_array_equal(scores.settings[0].table.scores, folds)
    assert_scores(read(pairs().to_csv(), score="time"), SMALL)
    assert_scores(read(pairs().to_csv(), drop=["forest"]), SCORES.drop(columns="Forest"))
    assert_scores(read(LONG.to_csv(), drop=["elm"]), SCORES.drop(index="elm"))
    assert_scores(read(pairs("linear", "rbf").to_csv(), score="linear"))
    assert_scores(read(SCORES.T.rename_axis("Model").to_csv(), transpose=False), SCORES.T)
    assert_scores(read(SCORES.T.rename_axis("who").to_csv(), classifier="who"))
    assert_scores(read(with_column("C", 0.5), where=["C=0.5"]))
    sections = WIDE.replace("amber", "Linear\namber") + "RBF\n" + rows(SMALL, ",")
    assert_scores(read(sections, where=["section=rbf"]), SMALL)


def test_wekas_schemes_that_differ_in_options_are_different_classifiers(read):
    schemes = ["trees.J48,'-C 0.25'", "trees.J48,'-C 0.5'", "rules.ZeroR,''"]
    text = "\n".join(weka(dict(zip(SCORES, schemes, strict=True))))
    assert_scores(read(text), SCORES.set_axis(["J48 -C 0.25", "J48 -C 0.5", "ZeroR"], axis=1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (pairs("F1", "AUC").to_csv(), "--score.*F1, AUC"),
        ("Dataset,Accuracy,F1\nx,0.5,0.6\ny,0.7,0.8\n", "names a measure"),
        (LONG.rename(columns={"Method": "who"}).to_csv(), "--classifier"),
        (LONG.rename(columns={"Dataset": "where"}).to_csv(), "--dataset 'where'"),
        (LONG.rename(columns={"Dataset": "in"}).assign(seed=LONG.index).to_csv(), "--dataset 'in'"),
        (pd.concat([LONG.assign(split=s) for s in ("train", "test")]).to_csv(), "split=test"),
        (WIDE.replace("Forest", ""), "column 3 has numbers and no name"),
        (cells("{0} or so").assign(Ridge=1.5).to_csv(), "'Forest' has '83.0 or so'"),
        (with_column("Slow", ["61.5", *["too slow"] * 5], 3), "'Slow' has 'too slow'"),
        (latex(HEAD, SCORES).replace("& 80.4 ", ""), "row 13 has 3 fields"),
        (latex(HEAD, SCORES).replace("p{1cm}", "r@{.}l"), "splits its numbers"),
        (WIDE.replace("amber", "Linear\namber") + "RBF\n" + rows(SMALL, ","), "differ in section"),
        ("Dataset,A,a,B,b\n" + rows(pairs().iloc[:, :4], ","), "'a' looks like deviations"),
        (
            SCORES.assign(Radius=[0.1] * 3 + [0.2] * 3).iloc[:, ::-1].to_csv(index=False),
            "'Radius' looks like a setting",
        ),
    ],
    ids=range(14),
)
def test_what_cannot_be_told_is_refused_with_its_cause(text, message, read):
    with pytest.raises(UserError, match=message):
        read(text)


def test_one_of_several_metrics_in_a_column_is_ranked(read):
    values = LONG.rename(columns={"Accuracy": "value"})
    both = pd.concat([values.assign(metric="accuracy"), values.assign(metric="loss", value=1)])
    assert_scores(read(both.to_csv()))
    assert_scores(read(both.to_csv(), score="loss"), SCORES * 0 + 1)


FOLDS = LONG.assign(Dataset="amber", fold=LONG.index // 3, seed=100 + LONG.index)


@pytest.mark.parametrize("repeat", [[], ["fold"]])
@pytest.mark.parametrize("other", ["seed", "run_id", "random_state"])
def test_a_seed_for_each_run_leaves_the_folds_paired(other, repeat, read):
    text = FOLDS.rename(columns={"seed": other}).to_csv()
    np.testing.assert_array_equal(read(text, repeat=repeat).settings[0].table.scores, [SCORES.T])


def test_a_named_repeat_wins_over_a_guess(read):
    assert read(FOLDS.to_csv(), repeat=["seed"]).settings[0].table.scores.shape == (1, 3, 18)
    twice = FOLDS.assign(fold=FOLDS.fold % 3)
    with pytest.raises(UserError, match=r"differ in .*seed"):
        read(twice.to_csv(), repeat=["fold"])
    crossed = read(twice.assign(seed=FOLDS.fold // 3).to_csv(), repeat=["fold"])
    np.testing.assert_array_equal(crossed.settings[0].table.scores, [SCORES.T])


@pytest.mark.parametrize("table", [SCORES, LONG], ids=["wide", "long"])
def test_a_table_over_the_limit_is_refused_before_its_numbers_are_read(table, read, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_SCORES", SCORES.size - 1)
    with pytest.raises(UserError, match="makes 18 scores"):
        read(table.to_csv().replace("80.4", "eighty"))


PIECES = [*",\n &|\\{}()±-%\"'", "", "\\\\", "1", "2.5", "Mean", "fold", "Time", "model", ",,", "x"]


@settings(max_examples=150)
@given(
    form=st.sampled_from(list(SAME)),
    edits=st.lists(st.tuples(st.integers(0, 250), st.integers(0, 30), st.sampled_from(PIECES))),
    transpose=st.sampled_from([None, True]),
    header=st.sampled_from([True, True, False]),
)
def test_a_mangled_file_is_read_or_refused(form, edits, transpose, header, tmp_path_factory):
    text = SAME[form]
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    (path := tmp_path_factory.getbasetemp() / "mangled.txt").write_text(text, encoding="utf-8")
    try:
        scores = read_scores(path, Layout(transpose=transpose), Options(header=header))
    except UserError as error:
        assert path.name in str(error)
    else:
        assert any(np.isfinite(setting.table.scores).any() for setting in scores.settings)
