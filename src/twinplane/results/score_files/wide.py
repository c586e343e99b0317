"""Tables with a row for each dataset and a column for each classifier, or the other way round."""

import re
from itertools import compress

import numpy as np

from twinplane.data.formats.cells import SAVED_INDEX
from twinplane.data.spelling import listing, quoted
from twinplane.errors import UserError
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_files.gathering import ONE_DATASET, Found, Score, check_size
from twinplane.results.score_files.measures import choose_measure, one_measure
from twinplane.results.score_files.nonscores import Lines, find_doubts
from twinplane.results.score_files.notation import bare, is_score, is_whole, what_cells_hold

_COUNT = re.compile(r"\d+\.0+|[1-9]\d{0,2}(\.\d{3})+")  # as pandas or German writes one
_NO_SCORES = "of sizes, counts, ranks or other summaries"


def read_wide(
    columns: Columns, dataset: str | None, classifier: str | None, repeats: list[str]
) -> Found:
    layout = columns.layout
    label, names = _label_and_scores(columns, dataset or classifier)
    transposed = _rows_are_classifiers(columns, label, names, by_name=bool(classifier))
    names = _without_named_nonscores(columns, label, names, transposed)
    titles, measure = one_measure(
        columns.file, names, columns.levels, layout.score, columns.notices
    )
    if label and measure is None:
        measure = _one_measure_in_rows(columns, label)
    if layout.score and measure is None:
        raise UserError(
            f"{columns.file}: --score has no measures to choose among. If it is a long table, "
            "name its --classifier column too."
        )
    _check_names(columns, list(titles))
    names = _without_doubtful_lines(columns, label, list(titles), transposed, bool(repeats))
    rows = columns.names_in(label) if label else [f"row {n}" for n in columns.numbers_of_rows]
    repeat_of, rows_from = columns.rows_of(repeats), f"the column {label}" if label else "the rows"
    if label in columns.cells.unwanted or (label or "").endswith(":"):
        rows_from = "the rows"
    is_nameless = label is None or columns.counts_rows(label)
    if layout.dataset is None and (parts := vocabulary.split_repeats(rows)):
        rows = [stem or ONE_DATASET for stem, _ in parts]
        repeat_of = [(*repeat, own) for repeat, (_, own) in zip(repeat_of, parts, strict=True)]
        repeats = [*repeats, rows_from]
    elif is_nameless and not dataset and not transposed and (repeats or layout.test_size):
        # Rows without names are what --test-size speaks of.
        repeat_of = repeat_of if repeats else [(row,) for row in rows]
        rows, repeats = [ONE_DATASET] * len(rows), repeats or [rows_from]
    sizes = len(set(rows)), len(names)
    check_size(columns.file, *(sizes[::-1] if transposed else sizes))
    scores = [
        Score(*((titles[name], row) if transposed else (row, titles[name])), repeat_of[i], i, value)
        for name, values in zip(names, columns.numbers(names), strict=True)
        for i, (row, value) in enumerate(zip(rows, values, strict=True))
    ]
    if transposed:
        hint = "If the columns are the classifiers, add --no-transpose."
        return Found(scores, measure, rows_from, "the header", repeats, hint)
    hint = "If the rows are the classifiers, add --transpose."
    if is_nameless and not repeats:
        hint = f"If the rows are folds of one dataset, add --test-size. {hint}"
    return Found(scores, measure, "the header", rows_from, repeats, hint)


def _label_and_scores(columns: Columns, label: str | None) -> tuple[str | None, list[str]]:
    """The column that names the rows, and those of numbers. The other text stays unused."""
    free = [name for name in columns.unused if not columns.is_kept(name)]
    indices = [name for name in free if columns.cells.unwanted.get(name) == SAVED_INDEX]
    counters = indices + [
        name
        for name in free[:2]
        if (re.fullmatch(vocabulary.COUNTER, vocabulary.key(name)) and "±" not in name)
        or vocabulary.words(name)[-1:] == ["id"]
        or columns.counts_rows(name)
    ]
    texts = [name for name in free if not columns.is_numeric(name)]
    varied = [name for name in texts if name not in columns.filtered]
    varied.sort(key=lambda name: vocabulary.key(name) != "name")
    label = label or next(iter([*varied, *counters, *texts]), None)
    left_out = [name for name in free if name in (*texts, *counters, *columns.filtered)]
    left_out += [name for name in free if name not in left_out and name in columns.cells.unwanted]
    if shown := [name for name in left_out if name not in (label, *indices, *columns.filtered)]:
        columns.notices.append(f"Left out, as columns that hold no scores: {listing(shown, 12)}.")
    names = [name for name in columns.unused if name not in left_out]
    columns.unused = [name for name in left_out if name != label and name not in counters]
    return label, names


def _rows_are_classifiers(
    columns: Columns, label: str | None, names: list[str], by_name: bool
) -> bool:
    layout = columns.layout
    if layout.classifier and layout.transpose is False:
        raise UserError(
            "--classifier says that the rows are classifiers. Leave out --no-transpose."
        )
    if layout.dataset and layout.transpose and not layout.classifier:
        return True  # --dataset then only picks the column of names
    if layout.transpose is not None or layout.classifier or not (by_name and label):
        return bool(layout.transpose or layout.classifier)
    # A corner such as "Estimators:" or "Method" may head the names to its right, or those below.
    in_rows = vocabulary.share_of_classifiers(columns.texts[label])
    in_header = vocabulary.share_of_classifiers(names)
    return in_rows >= 0.5 if label.endswith(":") else in_header < max(0.5, 2 * in_rows)


def _without_named_nonscores(
    columns: Columns, label: str | None, names: list[str], transposed: bool
) -> list[str]:
    def is_nonscore(name: str, texts: list[str], names_dataset: bool) -> bool:
        if vocabulary.is_size(name):
            return all(is_whole(t) or _COUNT.fullmatch(t) for t in texts if is_score(t))
        return (
            vocabulary.is_summary(name)
            or (not names_dataset and vocabulary.is_imbalance(name))
            or (names_dataset and vocabulary.may_be_summary(name))
            or bool(what_cells_hold(texts))
        )

    free = [name for name in names if not columns.is_kept(name)]
    left_out = [name for name in free if is_nonscore(name, columns.texts[name], transposed)]
    columns.note_left_out(left_out, f"columns {_NO_SCORES}")
    names = [name for name in names if name not in left_out]
    if columns.options.header:
        names = _without_nameless(columns, names)
    if label and names:
        labels = columns.texts[label]
        rows = zip(labels, *(columns.texts[name] for name in names), strict=True)
        unwanted = {name for name, *texts in rows if is_nonscore(name, texts, not transposed)}
        columns.leave_out_rows(labels, unwanted, _NO_SCORES)
    return names


def _without_nameless(columns: Columns, names: list[str]) -> list[str]:
    """A name over two columns has the score under it, and then a deviation, a rank or a mark."""
    nameless = [n for n in names if re.fullmatch(r"column \d+", n) and not columns.is_kept(n)]
    with_numbers = [name for name in nameless if any(map(bare, columns.texts[name]))]
    named = [name for name in names if name not in nameless]
    if len(with_numbers) < max(2, len(named) - 1) and with_numbers:
        raise UserError(
            f"{columns.file}: {listing(with_numbers)} has numbers and no name. Name it, or give "
            f"--drop {quoted(with_numbers[0])} or --keep {quoted(with_numbers[0])}."
        )
    columns.note_left_out(with_numbers, "columns without a name beside the scores")
    return named


def _one_measure_in_rows(columns: Columns, label: str) -> str | None:
    labels = columns.texts[label]
    distinct = list(dict.fromkeys(labels))
    measures = [n for n in distinct if vocabulary.is_measure(n) and not columns.is_kept(n)]
    measure: str | None
    if 2 * len(measures) > len(distinct):  # such as Accuracy, Precision and Recall
        measure = choose_measure(columns.file, distinct, columns.layout.score)
        titles = {measure: ONE_DATASET}
    else:
        titles, measure = one_measure(
            columns.file, distinct, {}, columns.layout.score, columns.notices
        )
    columns.keep_rows([name in titles for name in labels])
    columns.texts[label] = [titles[name] for name in columns.texts[label]]
    return measure


def _check_names(columns: Columns, names: list[str]) -> None:
    if not names:
        raise UserError(f"{columns.file} has no column of numbers. Is it a table of scores?")
    measures = [
        name
        for name in names
        if vocabulary.is_measure(name) and not columns.is_kept(name)
        # Over whole numbers, Test is a size.
        if not (vocabulary.may_be_count(name) and all(map(is_whole, columns.texts[name])))
    ]
    if measures:
        raise UserError(
            f"{columns.file}: {listing(list(map(quoted, measures)))} names a measure, not a "
            "classifier or a dataset. If a column names the classifiers, give it with "
            "--classifier. Or else give --drop NAME or --keep NAME."
        )
    if twins := [name for name in names if f"{name} (2)" in names]:
        raise UserError(f"{columns.file} has two columns called {quoted(twins[0])}. Rename one.")


def _without_doubtful_lines(
    columns: Columns, label: str | None, names: list[str], transposed: bool, repeated: bool
) -> list[str]:
    values = columns.numbers(names)
    whole = np.array([[is_whole(t) or not bare(t) for t in columns.texts[name]] for name in names])
    labels = columns.names_in(label) if label else [f"row {n}" for n in columns.numbers_of_rows]
    lines = Lines(names, values, np.asarray(whole.all(axis=1)), not transposed)
    sure = _settle(columns, lines, "column", has_labels=bool(label) or repeated)
    columns.note_left_out(sure, f"columns {_NO_SCORES}")
    kept = [name not in sure for name in names]
    if not any(kept):
        _check_names(columns, [])
    if label and len(set(labels)) == len(labels):
        lines = Lines(labels, values[kept].T, np.asarray(whole[kept].all(axis=0)), transposed)
        sure = _settle(columns, lines, "row", has_labels=True)
        columns.leave_out_rows(labels, set(sure), _NO_SCORES)
    return list(compress(names, kept))


def _settle(columns: Columns, lines: Lines, kind: str, has_labels: bool) -> list[str]:
    """The lines that are surely no scores. Any that only may be none are for the user to settle."""
    doubts = find_doubts(lines, columns.layout.lower_is_better, has_labels)
    doubts = [doubt for doubt in doubts if not columns.is_kept(doubt.name)]
    if unsure := [doubt for doubt in doubts if not doubt.is_sure]:
        described = listing([f"{quoted(d.name)} looks like {d.looks_like}" for d in unsure], 12)
        raise UserError(
            f"{columns.file}: the {kind} {described}. For each, give --drop NAME to leave it out "
            f"or --keep NAME to rank it{'' if has_labels else ', or --dataset NAME'}."
        )
    # Counts stand among the classifiers, or else at the end.
    values = np.nan_to_num(lines.values)
    is_round = (values % 1 == 0).all(axis=1)
    is_suspect = is_round & (values > 1).any(axis=1)
    is_suspect[: 0 if lines.are_classifiers else -1] = False
    settled = [doubt.name for doubt in doubts]
    suspects = [
        n for n in compress(lines.names, is_suspect) if not (n in settled or columns.is_kept(n))
    ]
    if suspects and is_round.mean() <= 0.5:
        columns.notices.append(
            f"Taken for scores, though all whole numbers: {listing(suspects)}. "
            "Leave out any that holds counts with --drop."
        )
    return [doubt.name for doubt in doubts]
