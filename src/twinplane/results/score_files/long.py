"""Tables with a column that names the classifiers, and a score or its repeats in each row."""

from collections import defaultdict

import numpy as np

from twinplane.data.spelling import fold, listing, quoted
from twinplane.errors import UserError
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_files.gathering import ONE_DATASET, Found, Score, check_size
from twinplane.results.score_files.measures import choose_measure, split_measure


def score_candidates(columns: Columns) -> list[str]:
    names = [n for n in columns.unused if n not in (*columns.filtered, "format_version")]
    return [name for name in names if any(columns.texts[name]) and columns.is_numeric(name)]


def repeats_in_header(columns: Columns) -> list[str]:
    """Columns such as ``fold1`` and ``fold2``, or scikit-learn's ``split0_test_score``."""
    by_measure = defaultdict(list)
    for name in columns.unused:
        stem, measure = split_measure(name)
        parts = vocabulary.split_repeats([stem, stem])
        if parts and not parts[0][0]:
            by_measure[measure].append(name)
    if not any(len(names) > 1 for names in by_measure.values()):
        return []
    return by_measure[choose_measure(columns.file, list(by_measure), columns.layout.score)]


def read_long(
    columns: Columns, dataset: str | None, classifier: str, repeats: list[str], spread: list[str]
) -> Found:
    """``spread`` are the columns of scores, if each holds one repeat."""
    if columns.layout.transpose is not None and not (spread and columns.layout.transpose):
        columns.notices.append(
            f"Warning: --transpose has no effect. {columns.file} is a long table, with its "
            f"classifiers in the column {quoted(classifier)}."
        )
    for label in filter(None, (dataset, classifier)):
        columns.leave_out_summaries(label)
    statuses = columns.take_all("status")
    classifiers = _classifier_names(columns, classifier)
    datasets = columns.names_in(dataset) if dataset else [ONE_DATASET] * len(classifiers)
    repeat_of = columns.rows_of(repeats)
    if dataset and not columns.layout.dataset and (parts := vocabulary.split_repeats(datasets)):
        datasets = [stem or ONE_DATASET for stem, _ in parts]
        repeat_of = [(*repeat, own) for repeat, (_, own) in zip(repeat_of, parts, strict=True)]
        repeats = [*repeats, f"the column {dataset}"]
    check_size(columns.file, 1, len(set(map(fold, set(classifiers)))))
    if not dataset:
        _check_for_datasets(columns, classifiers)
    names = spread or [_score_column(columns)]
    columns.remove(names)
    values = columns.numbers(names)
    for status in statuses:
        failed = [fold(text) in ("failed", "error", "timeout") for text in columns.texts[status]]
        values = np.where(failed, np.nan, values)
    scores = [
        Score(datasets[i], classifiers[i], (*repeat_of[i], name) if spread else repeat_of[i], i, v)
        for name, column in zip(names, values, strict=True)
        for i, v in enumerate(column)
    ]
    return Found(
        scores,
        split_measure(names[0])[1] or None if spread else names[0],
        f"the column {classifier}",
        f"the column {dataset}" if dataset else "",
        [*repeats, "the header"] if spread else repeats,
    )


def _score_column(columns: Columns) -> str:
    numeric, wanted = score_candidates(columns), columns.layout.score
    name = columns.take(wanted, "score", vocabulary.SCORE)
    name = name or choose_measure(columns.file, numeric, None)
    if wanted is None and (others := [other for other in numeric if other != name]):
        columns.notices.append(f"Ranked by {name}; --score takes another: {listing(others, 8)}.")
    return name


def _classifier_names(columns: Columns, classifier: str) -> list[str]:
    """Weka's Experimenter gives a classifier as its Java class, and its options apart."""
    names = columns.names_in(classifier)
    if vocabulary.key(classifier) != "keyscheme":
        return names
    columns.take_all("keyschemeversionid")
    schemes = list(zip(names, columns.rows_of(columns.take_all("keyschemeoptions")), strict=True))
    alike = defaultdict(list)
    for scheme in dict.fromkeys(schemes):
        alike[scheme[0].rpartition(".")[2]].append(scheme)
    titles = {}
    for short, group in alike.items():
        is_clear = len({name for name, _ in group}) == 1
        for name, options in group:
            title = " ".join([short if is_clear else name, *options]).strip()
            titles[name, options] = title if len(group) > 1 else short
    return [titles[scheme] for scheme in schemes]


def _check_for_datasets(columns: Columns, classifiers: list[str]) -> None:
    """Names that every classifier meets may be datasets, which must not pass for repeats."""
    everyone = len(set(classifiers))
    for name in columns.unused:
        texts = columns.texts[name]
        distinct = len(set(texts))
        is_crossed = len(set(zip(texts, classifiers, strict=True))) == distinct * everyone
        if distinct > 1 < everyone and is_crossed and not columns.is_numeric(name):
            raise UserError(
                f"{columns.file}: every classifier has scores for each {quoted(name)}. If those "
                f"are datasets, give --dataset {quoted(name)}. If not, name the column with "
                "--repeat or --drop, or keep one kind of row with --where COLUMN=VALUE."
            )
