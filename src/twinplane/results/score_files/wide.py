"""Tables with a row for each dataset and a column for each classifier, or the other way round."""

import re

from twinplane.data.spelling import listing, quoted
from twinplane.errors import UserError
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.columns import Columns, each
from twinplane.results.score_files.measures import one_measure
from twinplane.results.score_files.nonscores import NO_SCORES, is_named_nonscore
from twinplane.results.score_files.notation import bare
from twinplane.results.score_files.roles import Roles
from twinplane.results.score_files.rows import worded


def choose_wide(columns: Columns, roles: Roles) -> None:
    """Complete the roles with the column that names the rows, and those of the scores."""
    label, names = _label_and_scores(columns, roles)
    transposed = _rows_are_classifiers(columns, roles.classifier, names)
    roles.dataset, roles.classifier = (None, label) if transposed else (label, None)
    roles.across = "dataset" if transposed else "classifier"
    left_out = [
        name
        for name in names
        if is_named_nonscore(name, columns.texts[name].array[:100].tolist(), transposed)
        if not columns.is_kept(name)
    ]
    columns.note_left_out(left_out, f"columns {NO_SCORES}")
    names = _without_nameless(columns, [name for name in names if name not in left_out])
    wanted = None if roles.metric else columns.layout.score
    # Datasets that have one measure each leave nothing to choose.
    has_choice = not transposed or len({p[0] for p in columns.levels.values()}) < len(
        columns.levels
    )
    levels = columns.levels if has_choice else {}
    roles.scores, roles.measure = one_measure(columns.file, names, levels, wanted, columns.notices)
    _check_names(columns, list(roles.scores))
    if label and not (roles.measure or roles.metric):
        labels = worded(columns.texts[label])
        titles, roles.measure = one_measure(columns.file, labels, {}, wanted, columns.notices)
        if roles.measure:
            columns.keep_rows(~columns.texts[label].isin(set(labels) - set(titles)))
            columns.texts[label] = each(columns.texts[label], lambda text: titles.get(text, text))
    if wanted and not roles.measure:
        raise UserError(
            f"{columns.file}: --score has no measures to choose among. If it is a long table, "
            "name its --classifier column too."
        )


def counts_rows(columns: Columns, name: str) -> bool:
    texts = columns.texts[name].head(100).tolist()
    return len(texts) > 4 and any(texts == [str(i + n) for i in range(len(texts))] for n in (0, 1))


def _label_and_scores(columns: Columns, roles: Roles) -> tuple[str | None, list[str]]:
    """The column that names the rows, and those of numbers. The other text stays unused."""
    free = [name for name in columns.unused if not columns.is_kept(name)]
    counters = [
        name
        for name in free[:2]
        if (name in columns.called(vocabulary.COUNTER) and "±" not in name)
        or vocabulary.words(name)[-1:] == ["id"]
        or name in columns.cells.unwanted
        or counts_rows(columns, name)
    ]
    texts = [name for name in free if not columns.is_numeric(name)]
    labels = [name for name in (*texts, *counters) if name != roles.metric]
    labels.sort(key=lambda name: (name in columns.filtered, vocabulary.key(name) != "name"))
    label = roles.dataset or roles.classifier or next(iter(labels), None)
    others = {*texts, *counters, *columns.filtered, *columns.cells.unwanted} & set(free)
    silent = (label, roles.metric, *columns.filtered, *columns.cells.unwanted)
    if shown := [name for name in free if name in others and name not in silent]:
        columns.notices.append(f"Left out, as columns that hold no scores: {listing(shown, 12)}.")
    names = [name for name in columns.unused if name not in others]
    columns.remove([*names, *counters, label or ""])
    return label, names


def _rows_are_classifiers(columns: Columns, classifier: str | None, names: list[str]) -> bool:
    layout = columns.layout
    if layout.classifier and layout.transpose is False:
        raise UserError(
            "--classifier says that the rows are classifiers. Leave out --no-transpose."
        )
    if layout.transpose is not None or layout.classifier or not classifier:
        return bool(layout.transpose or layout.classifier)
    # A corner such as "Estimators:" or "Method" may head the names to its right, or those below.
    in_rows = vocabulary.share_of_classifiers(columns.texts[classifier].head(100).tolist())
    in_header = vocabulary.share_of_classifiers(names)
    return in_rows >= 0.5 if classifier.endswith(":") else in_header < max(0.5, 2 * in_rows)


def _without_nameless(columns: Columns, names: list[str]) -> list[str]:
    """A name over two columns has the score under it, and then a deviation, a rank or a mark."""
    free = [name for name in names if columns.options.header and not columns.is_kept(name)]
    nameless = [name for name in free if re.fullmatch(r"column \d+", name)]
    with_numbers = [name for name in nameless if any(map(bare, columns.texts[name]))]
    named = [name for name in names if name not in nameless]
    if 0 < len(with_numbers) < max(2, len(named) - 1):
        raise UserError(
            f"{columns.file}: {listing(with_numbers)} has numbers and no name. Name it, or give "
            f"--drop {quoted(with_numbers[0])} or --keep {quoted(with_numbers[0])}."
        )
    columns.note_left_out(with_numbers, "columns without a name beside the scores")
    return named


def _check_names(columns: Columns, names: list[str]) -> None:
    if not names:
        raise UserError(f"{columns.file} has no column of numbers. Is it a table of scores?")
    if measures := [n for n in names if vocabulary.is_measure(n) and not columns.is_kept(n)]:
        raise UserError(
            f"{columns.file}: {listing(list(map(quoted, measures)))} names a measure, not a "
            "classifier or a dataset. If a column names the classifiers, give it with "
            "--classifier. Or else give --drop NAME or --keep NAME."
        )
    if twins := [name for name in names if f"{name} (2)" in columns.texts]:
        raise UserError(f"{columns.file} has two columns called {quoted(twins[0])}. Rename one.")
