"""Each dataset is ranked the way that its metric runs, or the user is asked."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.results.score_files.layouts import (
    HEAD,
    LONG,
    RANKS,
    SCORES,
    WIDE,
    latex,
)
from twinplane import rank
from twinplane.errors import UserError


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        (WIDE, False),
        (latex(HEAD, SCORES), False),
        (LONG.rename(columns={"Accuracy": "neg_log_loss"}).to_csv(), False),
        (latex(HEAD, SCORES).replace("accuracy", "error"), True),
        ("Error rates\n" + WIDE, True),
        (SCORES.add_suffix("_err").to_csv(), True),
        (RANKS.to_csv(), True),
    ],
    ids=range(7),
)
def test_scores_that_may_be_better_when_lower(text, warns, read):
    assert any("add --lower-is-better" in notice for notice in read(text).notices) == warns
    if warns:
        assert not any("Warning" in notice for notice in read(text, lower_is_better=True).notices)


def by_metric(metrics):
    """Scores in which Twin is the best of every dataset, whichever way its metric runs."""
    records = [
        (f"task {i}", name, metric, scale * (1 + place / 10))
        for i, (metric, scale) in enumerate(metrics.items())
        for place, name in enumerate(["Ridge", "Forest", "Twin"][:: -1 if i % 2 else 1])
    ]
    return pd.DataFrame(records, columns=["task", "framework", "metric", "result"])


MIXED = by_metric({"auc": 0.7, "logloss": 0.3, "neg_rmse": 5, "RMSE": 912.5, "r2": 0.5, "MAE": 2})
ACROSS = MIXED.pivot(index=["task", "metric"], columns="framework", values="result")


@pytest.mark.parametrize(
    "table",
    [
        MIXED,
        MIXED.rename(columns={"metric": "judged by"}),
        MIXED.assign(fold=0, seed=MIXED.index, duration=3.5, auc=0.5),
        MIXED.assign(metric=MIXED.metric.mask(MIXED.index == 0, "AUC")),
        MIXED.assign(task=MIXED.task + " (" + MIXED.metric + ")").drop(columns="metric"),
        ACROSS,
        ACROSS.T.to_latex(),
        MIXED.assign(higher_is_better=MIXED.index // 3 % 2 == 0).drop(columns="metric"),
        MIXED.assign(direction=np.where(MIXED.index // 3 % 2, "min", "max"), metric=MIXED.task),
        ACROSS.set_axis([f"{task} {metric}" for task, metric in ACROSS.index]),
    ],
    ids=range(10),
)
def test_each_dataset_is_ranked_by_its_own_metric_and_no_mean_is_taken(table, tmp_path, recwarn):
    if isinstance(text := table, str):
        (table := tmp_path / "scores.tex").write_text(text)
    found = rank(table)
    assert found.mean_ranks.to_dict() == {"Twin": 1, "Forest": 2, "Ridge": 3}
    assert found.leaderboard["score"].isna().all() and found.pairs["mean_difference"].isna().all()
    assert [m["lower_is_better"] for m in found.statistics["metrics"].values()] == [False, True] * 3
    assert [*found.statistics["scores"].values()][3]["Twin"]["mean"] == 912.5


@settings(max_examples=15)
@given(seed=st.integers(0, 10_000), unit=st.sampled_from([1e-3, 1e4]))
def test_no_test_of_unlike_metrics_depends_on_their_units(seed, unit):
    table = MIXED.assign(result=np.random.default_rng(seed).uniform(0.1, 1, len(MIXED)))
    scaled = table.assign(result=table.result.mask(table.metric == "RMSE", table.result * unit))
    pd.testing.assert_frame_equal(rank(scaled).pairs, rank(table).pairs)


def test_a_metric_of_unknown_direction_is_asked_about():
    table = by_metric({"auc": 0.7, "regret": 0.3})
    with pytest.raises(UserError, match=r"'metric'.*'regret' better when.*`minimize=`"):
        rank(table)
    assert rank(table, minimize="regret").mean_ranks["Twin"] == 1
    assert rank(table, maximize="regret").mean_ranks["Twin"] == 2


@pytest.mark.parametrize(
    ("name", "sign", "layout", "lower"),
    [
        ("RMSE", 1, {}, True),
        ("testerror", 1, {}, True),
        ("regret ↓", 1, {}, True),
        ("RMSE", -1, {}, False),
        ("1 - error", 1, {}, False),
        ("mean reciprocal rank", 1, {}, False),
        ("RMSE", 1, {"maximize": ["rmse"]}, False),
        ("accuracy", 1, {"lower_is_better": True}, True),
    ],
)
def test_a_lone_metrics_name_tells_its_direction(name, sign, layout, lower, read):
    table = LONG[["Dataset", "Method"]]
    values = sign * LONG.Accuracy
    for form in (table.assign(**{name: values}), table.assign(metric=name, value=values)):
        assert read(form.to_csv(), **layout).settings[0].table.lower_is_better == lower


def test_a_question_in_python_names_keywords():
    with pytest.raises(UserError, match=r"give `drop=` to leave it out or `keep=` to rank it"):
        rank(SCORES.assign(Rows2=[1292, 150, 690, 32, 48842, 270]))
    with pytest.warns(UserWarning, match="add `lower_is_better=True`"):
        rank(RANKS)
