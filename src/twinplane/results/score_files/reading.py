"""Anyone's table of scores, wide or long, as one ``ScoreTable`` for each noise setting."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from twinplane.data.formats.dispatch import read_content
from twinplane.data.frames import NAME
from twinplane.data.options import Options, check_files
from twinplane.data.spelling import count, fold, listing, quoted
from twinplane.errors import UserError
from twinplane.results.comparisons import MissingScores
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_files.direction import direction_warnings
from twinplane.results.score_files.gathering import ONE_DATASET, Found, gather
from twinplane.results.score_files.header import frame_content, read_sheet
from twinplane.results.score_files.layout import Layout
from twinplane.results.score_files.long import read_long, repeats_in_header, score_candidates
from twinplane.results.score_files.notation import is_score, is_whole
from twinplane.results.score_files.own import (
    count_failures_as_guesses,
    cross_validation,
    leave_out_ablations,
)
from twinplane.results.score_files.wide import read_wide
from twinplane.results.score_table import Resampling, ScoreTable


@dataclass(frozen=True)
class Setting:
    noise: str | None  # None if the file has no such column
    table: ScoreTable
    missing: list[MissingScores]


@dataclass(frozen=True)
class Scores:
    file: str
    measure: str
    settings: list[Setting]
    description: str  # what was taken for classifiers, datasets and repeats
    notices: list[str]

    def choose(self, wanted: str | None, only_one: bool) -> list[Setting]:
        """The setting with this label or number, or else all."""
        numbered = {str(place): setting for place, setting in enumerate(self.settings, 1)}
        choices = "; ".join(f"{place} for {setting.noise}" for place, setting in numbered.items())
        if wanted is None:
            if only_one and len(self.settings) > 1:
                raise UserError(
                    f"{self.file} holds {len(self.settings)} noise settings, and --json, --out and "
                    f"rank() take one at a time. Give `noise` or --noise {choices}."
                )
            return self.settings
        if [setting.noise for setting in self.settings] == [None]:
            raise UserError(f"{self.file} has no noise column. Leave out --noise.")
        known = numbered | {setting.noise: setting for setting in self.settings if setting.noise}
        if wanted not in known:
            raise UserError(f"{self.file} has no setting {wanted!r}. Give --noise {choices}.")
        return [known[wanted]]


def read_scores(source: Any, layout: Layout, options: Options) -> Scores:
    """``source`` is a file's path, or a table in memory."""
    if isinstance(source, str | PathLike):
        path = Path(source)
        content = read_content(check_files(path, options)[0], options)
    else:
        path, content = Path(NAME), frame_content(source)
    sheet = read_sheet(path, content, options)
    columns = Columns(sheet, options, layout)
    leave_out_ablations(columns)
    count_failures_as_guesses(columns)
    found, noise = _find(columns)
    if not any(np.isfinite(score.value) for score in found.scores):
        raise UserError(f"{path} has no scores: every cell is empty or failed.")
    labels, by_setting = _noise_labels(columns, noise), defaultdict(list)
    for score in found.scores:
        by_setting[labels[score.row]].append(score)
    split = Resampling(layout.test_size / (1 - layout.test_size)) if layout.test_size else None
    split = split or cross_validation(columns)
    settings = []
    for label, scores in by_setting.items():
        table, missing = gather(scores, columns)
        table = replace(table, lower_is_better=layout.lower_is_better, split=split)
        settings.append(Setting(label, table, missing))
    tables = [setting.table for setting in settings]
    constants = [texts[0] for texts in columns.texts.values() if len(set(texts)) == 1 < len(texts)]
    around = [*sheet.titles, *constants, next(iter(columns.texts)), path.stem]
    notices = columns.notices + direction_warnings(tables[0], found.measure, around)
    description = _describe(path, found, tables)
    return Scores(
        str(path), found.measure or "score", settings, description, [*dict.fromkeys(notices)]
    )


def _find(columns: Columns) -> tuple[Found, list[str]]:
    """The scores, and the columns that give their noise setting."""
    layout, corner = columns.layout, next(iter(columns.texts))
    # Flags come first, so that no guess takes a column that one of them names.
    repeats = [name for wanted in layout.repeat if (name := columns.take(wanted, "repeat", ""))]
    dataset = layout.dataset and columns.take(layout.dataset, "dataset", "")
    classifier = layout.classifier and columns.take(layout.classifier, "classifier", "")
    dataset = dataset or columns.take(None, "dataset", vocabulary.DATASET)
    # A column of scores may be headed Model.
    classifier = classifier or columns.take(None, "classifier", "$^", vocabulary.CLASSIFIER)
    dataset = dataset or columns.take(None, "dataset", "$^", vocabulary.DATASET_IF_TEXT)
    if not dataset and not classifier and corner in columns.unused:
        # Of "Method \\ Dataset", the first half names what is below it.
        below = vocabulary.key(re.split(r"[/\\|]", corner)[0])
        if re.fullmatch(vocabulary.CLASSIFIER, below) and not columns.is_numeric(corner):
            classifier = columns.take(corner, "classifier", "")
    heads_repeats = corner.endswith(":") and vocabulary.names_repeats(corner)
    if heads_repeats and not columns.is_numeric(corner):
        spread = [name for name in columns.unused if name != corner]
    else:
        spread = repeats_in_header(columns)
        repeats += _repeat_columns(columns)
    if layout.dataset and dataset and vocabulary.names_repeats(dataset):
        columns.notices.append(
            f"Warning: {dataset} is taken for datasets, as asked. Folds share their rows, so the "
            "tests then find differences too readily; --repeat and --test-size correct for that."
        )
    for name in repeats:
        columns.leave_out_summaries(name)
    noise = columns.take_all(vocabulary.NOISE)
    if not (dataset or classifier or spread):
        classifier = _labels_of_measures(columns)
    if spread:
        classifier = classifier or _rows_as_classifiers(columns, spread, dataset, heads_repeats)
    if classifier and (spread or dataset or _is_long(columns, classifier, repeats)):
        return read_long(columns, dataset, classifier, repeats, spread), noise
    return read_wide(columns, dataset, classifier, repeats), noise


def _repeat_columns(columns: Columns) -> list[str]:
    leading = [name for name in columns.unused[:1] if columns.is_numeric(name)]
    names = [
        name
        for name in columns.unused
        if vocabulary.names_repeats(name) or (name in leading and vocabulary.mentions_repeats(name))
        if not columns.is_kept(name)
        # With decimals under it, CV is a score.
        and not any(
            is_score(t) and not is_whole(t.removesuffix(".0").lstrip("-"))
            for t in set(columns.texts[name])
        )
    ]
    for name in names:
        parts = {fold(text) for text in set(columns.texts[name])}
        if len(parts) > 1 and parts & {"train", "training"}:
            raise UserError(
                f"{columns.file}: {quoted(name)} holds {listing(sorted(parts))}, which are not "
                f"repeats. Keep one with --where, as in --where {name}=test."
            )
    columns.remove(names)
    return names


def _rows_as_classifiers(
    columns: Columns, spread: list[str], dataset: str | None, is_one_classifier: bool
) -> str:
    """The column of names, where the other columns are repeats."""
    labels = [n for n in columns.unused if n not in spread and not columns.is_numeric(n)]
    if not labels or (is_one_classifier and not columns.layout.transpose):
        raise UserError(
            f"{columns.file}: the columns {listing(spread, 3)} are repeats, so it holds the scores "
            "of one classifier and there is nothing to rank. Join the classifiers' files into one "
            "table with a classifier column or, if a column names them, give it with --classifier."
        )
    columns.remove(labels[:1])
    return labels[0]


def _labels_of_measures(columns: Columns) -> str | None:
    """Beside columns such as Accuracy and F1, a lone column of names holds the classifiers."""
    numeric = [name for name in score_candidates(columns) if name not in columns.cells.unwanted]
    labels = [name for name in columns.unused if not columns.is_numeric(name)]
    measures = [
        name for name in numeric if vocabulary.is_measure(name) and not columns.is_kept(name)
    ]
    if len(labels) != 1 or 2 * len(measures) <= len(numeric):
        return None
    columns.remove(labels)
    return labels[0]


def _is_long(columns: Columns, classifier: str, repeats: list[str]) -> bool:
    """Without a column of datasets, the other columns are measures or else the datasets."""
    numeric = score_candidates(columns)
    if any(vocabulary.is_measure(n) and not vocabulary.is_summary(n) for n in numeric):
        return True
    if (
        all(map(vocabulary.is_summary, numeric))
        or len(numeric) == 1
        or columns.layout.score in columns.texts
    ):
        return True
    names = columns.texts[classifier]
    return (
        not repeats
        and len(set(names)) < len(names)
        and any(
            len(set(columns.texts[name])) * len(set(names)) <= len(names) for name in columns.unused
        )
    )


def _noise_labels(columns: Columns, noise: list[str]) -> list[str | None]:
    if label := [name for name in noise if fold(name) == "noise"]:
        return list(columns.names_in(label[0]))
    return [
        ", ".join(f"{name} {text}" for name, text in zip(noise, row, strict=True) if text) or None
        for row in columns.rows_of(noise)
    ]


def _describe(path: Path, found: Found, tables: list[ScoreTable]) -> str:
    classifiers = list(dict.fromkeys(name for table in tables for name in table.classifiers))
    datasets = list(dict.fromkeys(name for table in tables for name in table.datasets))
    repeats = max(table.scores.shape[2] for table in tables)

    def line(noun: str, names: list[str], origin: str) -> str:
        return f"{count(len(names), noun)}, from {origin}: {listing(names, 12)}"

    lines = [line("classifier", classifiers, found.classifiers_from)]
    if datasets == [ONE_DATASET]:
        lines.append("1 dataset, without a name")
    else:
        lines.append(line("dataset", datasets, found.datasets_from))
    if repeats > 1:
        origin = " and ".join(found.repeats_from) or "rows with the same names"
        lines.append(f"{count(repeats, 'repeat')}, from {origin}")
    else:
        lines.append("No repeats")
    lines += [f"Scores: {found.measure}"] * bool(found.measure) + [found.hint] * bool(found.hint)
    return "\n  ".join([f"{path.name}:", *lines])
