"""Which columns name the datasets, the classifiers and the repeats, and which hold the scores."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from twinplane.data.spelling import fold, listing, quoted
from twinplane.errors import UserError
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_files.measures import choose_measure, split_measure
from twinplane.results.score_files.rows import leave_out_summaries, worded


@dataclass
class Roles:
    dataset: str | None  # these six name columns
    classifier: str | None
    repeats: list[str]
    metric: str | None = None
    noise: list[str] = field(default_factory=list)
    directions: list[str] = field(default_factory=list)
    scores: dict[str, str] = field(default_factory=dict)  # each column, and what it stands for
    across: str = ""  # which the header lists: classifier, dataset or repeat; none in a long table
    measure: str = ""


def find_roles(columns: Columns) -> Roles:
    """Of a wide table, the column that names the rows and the scores are still to be chosen."""
    layout = columns.layout
    # Flags come first, so that no guess takes a column that one of them names.
    repeats = [name for wanted in layout.repeat if (name := columns.take(wanted, "repeat"))]
    dataset = columns.take(layout.dataset, "dataset")
    classifier = columns.take(layout.classifier, "classifier")
    if dataset and vocabulary.names_repeats(dataset):
        columns.notices.append(
            f"Warning: {dataset} is taken for datasets, as asked. Folds share their rows, so the "
            "tests then find differences too readily; --repeat and --test-size correct for that."
        )
    spread = _repeats_in_header(columns)
    roles = Roles(dataset, classifier, repeats + _repeat_columns(columns, spread))
    roles.noise = columns.remove(columns.called(vocabulary.NOISE))
    roles.directions = columns.remove(columns.called(vocabulary.DIRECTION))
    roles.dataset = dataset or columns.take_first(columns.called(vocabulary.DATASET))
    # A column of scores may be headed Model.
    labels = [
        name for name in columns.unused if name not in spread and not columns.is_numeric(name)
    ]
    roles.classifier = classifier or _take_label(columns, labels, vocabulary.CLASSIFIER)
    roles.metric = _metric_column(columns, labels)
    labels = [name for name in labels if name in columns.unused and name != roles.metric]
    roles.dataset = roles.dataset or _take_label(columns, labels, vocabulary.DATASET_IF_TEXT)
    for name in filter(None, (*roles.repeats, roles.dataset, roles.classifier)):
        leave_out_summaries(columns, columns.texts[name])
    labels = [name for name in labels if name in columns.unused]
    others = {*labels, *columns.filtered, *columns.cells.unwanted, roles.metric, "format_version"}
    numeric = [name for name in columns.unused if name not in others]
    measures = [n for n in numeric if vocabulary.is_measure(n) and not columns.is_kept(n)]
    are_measures = not roles.dataset and len(labels) == 1 and 2 * len(measures) > len(numeric)
    if not roles.classifier and (spread or are_measures):
        roles.classifier = _rows_as_classifiers(columns, labels, spread)
    if spread:
        roles.across, roles.measure = "repeat", split_measure(spread[0])[1]
        roles.scores = {name: name for name in spread}
    elif roles.classifier and (roles.dataset or _is_long(columns, roles, numeric, measures)):
        roles.measure = _score_column(columns, numeric, roles.metric)
        roles.scores = {roles.measure: roles.measure}
        if layout.transpose is not None:
            columns.notices.append(
                f"Warning: --transpose has no effect. {columns.file} is a long table, with its "
                f"classifiers in the column {quoted(roles.classifier)}."
            )
    if roles.scores and roles.classifier and not roles.dataset:
        _ask_for_datasets(columns, roles.classifier, [n for n in labels if n in columns.unused])
    return roles


def _ask_for_datasets(columns: Columns, classifier: str, labels: list[str]) -> None:
    """Names that every classifier meets may be datasets, which must not pass for repeats."""
    for name in labels:
        pairs = columns.texts[[name, classifier]].drop_duplicates()
        if pairs.nunique().min() > 1 and len(pairs) == pairs.nunique().prod():
            raise UserError(
                f"{columns.file}: every classifier has scores for each {quoted(name)}. If those "
                f"are datasets, give --dataset {quoted(name)}. If not, give --repeat or --drop."
            )


def _take_label(columns: Columns, labels: list[str], pattern: str) -> str | None:
    # Of "Method \\ Dataset", the first half names what is below it.
    halves = {name: re.split(r"[/\\|]", name)[0] for name in labels if not columns.is_kept(name)}
    return columns.take_first(
        [n for n in halves if re.fullmatch(pattern, vocabulary.key(halves[n]))]
    )


def _metric_column(columns: Columns, labels: list[str]) -> str | None:
    """The column that says what each row's scores measure."""
    labels = [name for name in labels if name in columns.unused]
    named = [name for name in labels if name in columns.called(vocabulary.METRIC)]
    for name in labels:
        texts = [t for t in columns.texts[name].head(100).unique() if not vocabulary.is_summary(t)]
        if 2 * sum(vocabulary.is_measure(t) and not columns.is_kept(t) for t in texts) > len(texts):
            named.append(name)
    return next(iter(named), None)


def _repeats_in_header(columns: Columns) -> list[str]:
    """Columns such as ``fold1``, scikit-learn's ``split0_test_score``, or aeon's resamples."""
    corner, *others = columns.texts
    if corner.endswith(":") and vocabulary.names_repeats(corner) and not columns.is_numeric(corner):
        return [name for name in others if name in columns.unused]
    by_measure = defaultdict(list)
    for name in columns.unused:
        stem, measure = split_measure(name)
        if (parts := vocabulary.split_repeats([stem, stem])) and not parts[0][0]:
            by_measure[measure].append(name)
    if not any(len(names) > 1 for names in by_measure.values()):
        return []
    return by_measure[choose_measure(columns.file, list(by_measure), columns.layout.score)]


def _repeat_columns(columns: Columns, spread: list[str]) -> list[str]:
    leading = [name for name in columns.unused[:1] if columns.is_numeric(name)]
    names = [
        name
        for name in columns.unused
        if vocabulary.names_repeats(name, loosely=name in leading)
        if not (columns.is_kept(name) or name in spread or (spread and name.endswith(":")))
        # With decimals under it, CV is a score.
        if not columns.texts[name].str.match(r"\W*\d*[.,]\d*[1-9]").any()
    ]
    for name in names:
        parts = set(map(fold, worded(columns.texts[name])))
        if len(parts) > 1 and parts & {"train", "training"}:
            raise UserError(
                f"{columns.file}: {quoted(name)} holds {listing(sorted(parts))}, which are not "
                f"repeats. Keep one with --where, as in --where {name}=test."
            )
    return columns.remove(names)


def _rows_as_classifiers(columns: Columns, labels: list[str], spread: list[str]) -> str | None:
    """The column of names, where the other columns are repeats or measures."""
    if not labels or (spread and labels[0].endswith(":") and not columns.layout.transpose):
        raise UserError(
            f"{columns.file}: the columns {listing(spread, 3)} are repeats, so it holds the scores "
            "of one classifier and there is nothing to rank. Join the classifiers' files into one "
            "table with a classifier column or, if a column names them, give it with --classifier."
        )
    return columns.take_first(labels)


def _is_long(columns: Columns, roles: Roles, numeric: list[str], measures: list[str]) -> bool:
    """Without a column of datasets, the other columns are measures or else the datasets."""
    if len(numeric) == 1 or columns.layout.score in columns.texts:
        return True
    are_asides = all(vocabulary.is_summary(n) or vocabulary.may_be_count(n) for n in numeric)
    if are_asides or not all(map(vocabulary.is_summary, measures)):
        return True
    keys = [name for name in (roles.classifier, roles.metric, *roles.noise) if name]
    recur = not roles.repeats and columns.texts.duplicated(keys).any()
    return bool(recur and columns.layout.transpose is None)


def _score_column(columns: Columns, numeric: list[str], metric: str | None) -> str:
    numeric = [name for name in numeric if (columns.texts[name] != "").any()]
    wanted, usual = columns.layout.score, columns.called(vocabulary.SCORE)
    if (
        metric
        and fold(wanted) in map(fold, columns.texts[metric].unique())
        and wanted not in numeric
    ):
        wanted = None  # it chooses among the rows
    name = columns.take(wanted, "score") or choose_measure(columns.file, usual[:1] or numeric, None)
    if wanted is None and (others := [other for other in numeric if other != name]):
        columns.notices.append(f"Ranked by {name}; --score takes another: {listing(others, 8)}.")
    return name
