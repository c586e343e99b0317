"""From single scores to a table by dataset, classifier and repeat."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from twinplane.data.spelling import fold, listing, quoted
from twinplane.errors import UserError
from twinplane.results.comparisons import MissingScores
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_table import ScoreTable

MAX_CLASSIFIERS = 100
MAX_SCORES = 2_000_000  # datasets times classifiers times repeats
ONE_DATASET = "the dataset"

Repeat = tuple[str, ...]  # its labels, such as a seed and a fold; empty if the file has none


class Score(NamedTuple):
    dataset: str
    classifier: str
    repeat: Repeat
    row: int  # a position among the rows that were read
    value: float


class Found(NamedTuple):
    """A file's scores, and where in it each kind of name was found."""

    scores: list[Score]
    measure: str | None
    classifiers_from: str
    datasets_from: str
    repeats_from: list[str]
    hint: str = ""  # the flag to give if that is wrong


def check_size(file: str, datasets: int, classifiers: int, repeats: int = 1) -> None:
    if classifiers > MAX_CLASSIFIERS:
        raise UserError(
            f"{file} has {classifiers:,} classifiers, and the limit is {MAX_CLASSIFIERS}. "
            "If those are its datasets, give --transpose or --no-transpose."
        )
    if datasets * classifiers * repeats > MAX_SCORES:
        raise UserError(
            f"{file} makes {datasets:,} datasets by {classifiers} classifiers by {repeats:,} "
            f"repeats, and the limit is {MAX_SCORES:,} scores. Average the repeats first."
        )


def gather(found: list[Score], columns: Columns) -> tuple[ScoreTable, list[MissingScores]]:
    """One setting's scores as an array, and the gaps in it."""
    found = _one_spelling(_one_spelling(found, "dataset", "classifier"), "classifier", "dataset")
    datasets = {name: i for i, name in enumerate(dict.fromkeys(s.dataset for s in found))}
    classifiers = {name: j for j, name in enumerate(dict.fromkeys(s.classifier for s in found))}
    check_size(columns.file, len(datasets), len(classifiers))
    repeats: dict[str, dict[tuple[Repeat, int], int]] = defaultdict(dict)
    earlier: dict[tuple[str, str, Repeat], list[Score]] = defaultdict(list)
    places = []
    for score in found:
        alike = earlier[score.dataset, score.classifier, score.repeat]
        if alike:
            _check_is_repeat(alike[0], score, columns)
        known = repeats[score.dataset]
        place = known.setdefault((score.repeat, len(alike)), len(known))
        places.append((datasets[score.dataset], classifiers[score.classifier], place))
        alike.append(score)
    shape = (len(datasets), len(classifiers), max(map(len, repeats.values())))
    check_size(columns.file, *shape)
    array = np.full(shape, np.nan)
    array[tuple(np.transpose(places))] = [score.value for score in found]
    counts = np.isfinite(array).sum(axis=2)
    missing: list[MissingScores] = [
        {"dataset": dataset, "classifier": name, "missing": gap, "repeats": len(repeats[dataset])}
        for dataset, i in datasets.items()
        for name, j in classifiers.items()
        if (gap := len(repeats[dataset]) - int(counts[i, j]))
    ]
    return ScoreTable(list(datasets), list(classifiers), array), missing


def _one_spelling(found: list[Score], axis: str, across: str) -> list[Score]:
    """Merge names that differ only in case, unless each has its own full set of scores."""
    meets: dict[str, set[str]] = defaultdict(set)
    for score in found:
        meets[getattr(score, axis)].add(getattr(score, across))
    everything = len(set().union(*meets.values()))
    usual: dict[str, str] = {}
    spelling = {}
    for name, _ in Counter(getattr(score, axis) for score in found).most_common():
        first = usual.setdefault(fold(name), name)
        spelling[name] = name if len(meets[name]) == len(meets[first]) == everything > 1 else first
    return [score._replace(**{axis: spelling[getattr(score, axis)]}) for score in found]  # type: ignore[arg-type]


def _check_is_repeat(first: Score, again: Score, columns: Columns) -> None:
    """A second score for the same cell is a repeat, unless something suggests that it is not."""
    differing = [
        name
        for name in columns.unused
        if columns.texts[name][first.row] != columns.texts[name][again.row]
    ]
    if not first.repeat and not differing:
        columns.notices.append("Rows with the same names are repeats, and were averaged.")
        return
    cure = "Delete one."
    if differing:
        cure = (
            f"They differ in {listing(differing)}. If that tells datasets, classifiers or repeats "
            "apart, name it with --dataset, --classifier or --repeat. Or else keep one kind of row "
            "with --where COLUMN=VALUE."
        )
    rows = " and ".join(str(columns.numbers_of_rows[score.row]) for score in (first, again))
    raise UserError(
        f"{columns.file}, rows {rows} both score {quoted(first.classifier)} on "
        f"{quoted(first.dataset)}. {cure}"
    )
