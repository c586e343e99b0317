"""From rows and columns to single scores, and from those to an array."""

import re
from functools import partial

import numpy as np
import pandas as pd

from twinplane.data.spelling import fold, listing, quoted, tidy, truth
from twinplane.errors import UserError
from twinplane.results.comparisons import MissingScores
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.columns import Columns, each
from twinplane.results.score_files.own import weka_schemes
from twinplane.results.score_files.roles import Roles
from twinplane.results.score_files.wide import counts_rows
from twinplane.results.score_table import ScoreTable

MAX_CLASSIFIERS = 100
MAX_SCORES = 2_000_000  # datasets times classifiers times repeats
ONE_DATASET = "the dataset"
_FAILED = ("failed", "error", "timeout")
_CELL = ["dataset", "classifier", "repeat"]


def check_size(file: str, scores: int, classifiers: int) -> None:
    if classifiers > MAX_CLASSIFIERS:
        raise UserError(
            f"{file} has {classifiers:,} classifiers, and the limit is {MAX_CLASSIFIERS}. "
            "If those are its datasets, give --transpose or --no-transpose."
        )
    if scores > MAX_SCORES:
        raise UserError(
            f"{file} makes {scores:,} scores, as datasets times classifiers times repeats, and the "
            f"limit is {MAX_SCORES:,}. Average the repeats first."
        )


def single_scores(columns: Columns, roles: Roles) -> pd.DataFrame:
    """Each with its dataset, classifier, repeat, noise and metric. The index is its row."""
    texts, rows = columns.texts, _names_of_rows(columns, roles)
    rows["noise"] = _noise_labels(columns, roles.noise)
    rows["metric"] = each(texts[roles.metric], tidy) if roles.metric else ""
    for name in roles.directions:
        rows["metric"] += each(texts[name], partial(_arrow, name))
    roles.repeats = _telling_repeats(columns, roles.repeats, rows)
    for name in roles.repeats:
        rows["repeat"] += "/" + each(texts[name], tidy)
    values = columns.numbers(columns.remove(list(roles.scores)))
    for name in columns.remove(columns.called("status")):
        values = np.where(each(texts[name], fold).isin(_FAILED), np.nan, values)
    scores = rows.iloc[np.tile(np.arange(len(rows)), len(values))].assign(value=values.ravel())
    titles = np.repeat(list(roles.scores.values()), len(rows))
    if roles.across:
        scores[roles.across] = scores["repeat"] + titles if roles.across == "repeat" else titles
    return scores


def _arrow(column: str, cell: str) -> str:
    """For a column such as ``higher_is_better`` or ``direction``."""
    said = column if truth(cell) is not None else cell
    if not (side := re.match(r"(?i)(low|less|small|min)|high|great|larg|max", said)):
        return ""
    return " ↓" if bool(side[1]) != (truth(cell) is False) else " ↑"


def _names_of_rows(columns: Columns, roles: Roles) -> pd.DataFrame:
    layout, index = columns.layout, columns.texts.index
    rows = pd.DataFrame({"dataset": ONE_DATASET, "repeat": ""}, index)
    for role, name in (("dataset", roles.dataset), ("classifier", roles.classifier)):
        if name:
            rows[role] = weka_schemes(columns, name)
    if roles.dataset and roles.classifier:
        rows["dataset"] = _one_spelling(rows["dataset"], rows["classifier"])
        rows["classifier"] = _one_spelling(rows["classifier"], rows["dataset"])
    elif roles.classifier and roles.across != "dataset":
        rows["classifier"] = _one_spelling(rows["classifier"], rows.index.to_series())
    role = "classifier" if roles.across == "dataset" else "dataset"
    label = getattr(roles, role)
    if roles.across in ("dataset", "classifier") and not (label or roles.metric):
        rows[role] = [f"row {number}" for number in columns.cells.rows[index]]
    is_named = label and (vocabulary.names_a_role(label) or not counts_rows(columns, label))
    # Rows without names are what --test-size speaks of.
    are_folds = (
        roles.across == "classifier" and not is_named and (roles.repeats or layout.test_size)
    )
    if layout.dataset:
        return rows
    if are_folds:
        return rows.assign(dataset=ONE_DATASET, repeat="" if roles.repeats else rows["dataset"])
    codes, names = rows[role].factorize()
    if parts := vocabulary.split_repeats(names.tolist()):
        rows[[role, "repeat"]] = np.array([(stem or ONE_DATASET, n) for stem, n in parts])[codes]
    return rows


def _telling_repeats(columns: Columns, repeats: list[str], rows: pd.DataFrame) -> list[str]:
    """Those that --repeat names, and no more of the others than it takes to tell rows apart.

    A seed of its own for each run would otherwise keep the folds from being paired.
    """
    texts, asked = columns.texts, len(columns.layout.repeat)
    keys = [rows.groupby(list(rows)).ngroup()]
    for name in sorted(repeats[asked:], key=lambda n: (-texts[n].nunique(), "fold" in n.lower())):
        rest = [other for other in repeats if other != name]
        is_idle = rest and not pd.concat([*keys, texts[rest]], axis=1).duplicated().any()
        is_own = (
            "classifier" in rows and rows["classifier"].groupby(texts[name]).nunique().max() == 1
        )
        if is_idle or (asked and is_own):
            repeats = rest
            columns.unused.append(name)
    return repeats


def _noise_labels(columns: Columns, noise: list[str]) -> pd.Series:
    if label := [name for name in noise if fold(name) == "noise"]:
        return columns.names_in(label[0])
    labels = pd.Series("", columns.texts.index)
    for name in noise:
        texts = each(columns.texts[name], tidy)
        labels += (f", {name} " + texts).where(texts != "", "")
    return labels.str.removeprefix(", ")


def _one_spelling(names: pd.Series, others: pd.Series) -> pd.Series:
    """Merge names that differ only in case, unless each meets all of the ``others``."""
    counts = names.value_counts(sort=False)
    usual = names.map(counts.groupby(counts.index.map(fold)).transform("idxmax"))
    return names.where(others.groupby(names).transform("nunique") == others.nunique(), usual)


def gather(scores: pd.DataFrame, columns: Columns) -> tuple[ScoreTable, list[MissingScores]]:
    """One setting's scores by dataset, classifier and repeat, and the gaps among them."""
    scores = scores.reset_index(names="row")
    scores["turn"] = scores.groupby(_CELL).cumcount()
    if scores["turn"].any():
        _check_are_repeats(scores, columns)
    (i, datasets), (j, classifiers) = (scores[axis].factorize() for axis in _CELL[:2])
    splits = scores.groupby(["dataset", "repeat", "turn"], sort=False).ngroup().groupby(i)
    repeats = splits.nunique().to_numpy()
    shape = (len(datasets), len(classifiers), repeats.max())
    check_size(columns.file, int(np.prod(shape)), len(classifiers))
    array = np.full(shape, np.nan)
    array[i, j, splits.rank(method="dense").astype(int) - 1] = scores["value"]
    gaps = repeats[:, None] - np.isfinite(array).sum(axis=2)
    missing = [
        MissingScores(
            dataset=datasets[i],
            classifier=classifiers[j],
            missing=int(gaps[i, j]),
            repeats=int(repeats[i]),
        )
        for i, j in np.argwhere(gaps)
    ]
    return ScoreTable(list(datasets), list(classifiers), array), missing


def _check_are_repeats(scores: pd.DataFrame, columns: Columns) -> None:
    """A second score for the same cell is a repeat, unless something suggests that it is not."""
    again = scores.assign(first=scores.groupby(_CELL)["row"].transform("first")).query("turn > 0")
    others = columns.texts[columns.unused]
    differs = others.loc[again["row"]].to_numpy() != others.loc[again["first"]].to_numpy()
    doubtful = differs.any(axis=1) | (again["repeat"] != "").to_numpy()
    if not doubtful.any():
        columns.notices.append("Rows with the same names are repeats, and were averaged.")
        return
    case, cure = again.iloc[doubtful.argmax()], "Delete one."
    if differing := list(others.columns[differs[doubtful.argmax()].astype(bool)]):
        cure = (
            f"They differ in {listing(differing)}. If that tells datasets, classifiers or repeats "
            "apart, name it with --dataset, --classifier or --repeat. Or else keep one kind of row "
            "with --where COLUMN=VALUE."
        )
    first, second = columns.cells.rows[[case["first"], case["row"]]]
    raise UserError(
        f"{columns.file}, rows {first} and {second} both score {quoted(case['classifier'])} on "
        f"{quoted(case['dataset'])}. {cure}"
    )
