"""What a study's own scores.csv says of its design, so that it is ranked as the study was."""

import json
from itertools import product

from twinplane.errors import UserError
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_table import Resampling

_DESIGN = {"format_version", "protocol", "seed", "fold", "ablation_of", "classifier", "dataset"}


def leave_out_ablations(columns: Columns) -> None:
    if columns.texts.keys() >= _DESIGN:
        names = columns.texts["classifier"]
        variants = {n for n, full in zip(names, columns.texts["ablation_of"], strict=True) if full}
        if variants < set(names):
            columns.leave_out_rows(names, variants, "of ablations")


def count_failures_as_guesses(columns: Columns) -> None:
    """A cell without a score has the constant guess's in ``counted_as``."""
    if not columns.texts.keys() >= {*_DESIGN, "counted_as"}:
        return
    for row, text in enumerate(columns.texts["counted_as"]):
        try:
            guessed = dict(json.loads(text or "{}"))
        except (TypeError, ValueError) as error:
            raise UserError(f"{columns.file}: `counted_as` holds {text!r}, not scores.") from error
        for metric in guessed.keys() & columns.texts.keys():
            columns.texts[metric][row] = columns.texts[metric][row] or str(guessed[metric])
    if failed := columns.texts.get("status", []).count("failed"):
        columns.notices.append(f"Failed cells ({failed:,}) count as guessing the commonest class.")


def cross_validation(columns: Columns) -> Resampling | None:
    """The split of a lone dataset, where its folds tell it."""
    if not columns.texts.keys() >= _DESIGN:
        return None
    distinct = {name: list(dict.fromkeys(columns.texts[name])) for name in _DESIGN}
    if len(distinct["dataset"]) > 1 or min(len(distinct["fold"]), len(distinct["classifier"])) < 2:
        return None
    folds = len(distinct["fold"])
    # The F-test takes each repeat's folds side by side, which sorting the file may have undone.
    splits = list(dict.fromkeys(columns.rows_of(["seed", "fold"])))
    if distinct["protocol"] == ["5x2"] and splits == list(
        product(distinct["seed"], distinct["fold"])
    ):
        return Resampling(1.0, folds=folds, test="combined-f")
    return Resampling(1 / (folds - 1), folds=folds)
