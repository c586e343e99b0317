"""Rows that a table has for the eye: with merged cells, or of summaries, units and deviations."""

import pandas as pd

from twinplane.data.spelling import listing
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_files.notation import ASIDE, are_asides, is_score
from twinplane.results.score_files.vocabulary import is_summary, names_repeats

_SIZE_LABEL = r"|\(.*\)|\d+ ?[×x] ?\d+"


def fill_merged_cells(columns: Columns) -> None:
    """A name that spans several rows, each with a label of its own, is written only once."""
    texts, leading = columns.texts, list[str]()
    for name in texts.columns[:4]:
        if leading and not names_repeats(name) and any(map(is_score, texts[name].head(100))):
            break
        leading.append(name)
    while len(leading) > 1 and (texts[leading[-1]] == "").any():
        leading.pop()
    *outer, inner = leading
    if outer and (blank := texts[outer] == "").any(axis=None):
        filled = texts[outer].mask(blank).ffill().fillna("")
        # Or else a name was forgotten.
        if not filled.join(texts[inner]).duplicated().any():
            texts[outer] = filled


def leave_out_asides(columns: Columns) -> None:
    names = [name for name in columns.unused if name not in columns.filtered] or columns.unused
    texts = suspects = columns.texts[names]
    for name in names[:-4:-1]:
        if name != names[0]:
            suspects = suspects[suspects[name].str.fullmatch(rf"({ASIDE}|\D*)")]
    asides = [
        row
        for row, first, *rest in suspects.itertuples()
        if are_asides(rest) or not (first or any(map(is_score, rest)))
    ]
    if asides := sorted({*asides, *_further_lines(texts.drop(asides))}):
        rows = listing(columns.cells.rows[asides].tolist())
        columns.notices.append(
            f"Left out, as lines of units, deviations, times or wins: row {rows}."
        )
        columns.keep_rows(~texts.index.to_series().isin(asides))
    firsts = columns.texts[names[0]]
    for name in names[1:3]:
        firsts = firsts.mask(firsts == "", columns.texts[name])
    leave_out_summaries(columns, firsts)


def leave_out_summaries(columns: Columns, labels: pd.Series) -> None:
    summaries = list(filter(is_summary, worded(labels)))
    if {"count", "std", "25%", "50%", "75%"} <= set(labels.tail(8)):  # as pandas describes a table
        summaries = labels.tail(8).tolist()
    if not labels.isin(summaries).all():
        columns.leave_out_rows(labels, summaries, "that sum up the others")


def worded(labels: pd.Series) -> list[str]:
    """The distinct labels but those that end in a number, of which there may be a great many."""
    return list(labels[~labels.str.contains(r"\d\d$")].unique())


def _further_lines(texts: pd.DataFrame) -> list[int]:
    """Papers put times or deviations on lines under the scores, with the size or no name."""
    labels = texts.iloc[:, 0]
    further = labels.str.fullmatch(f"({_SIZE_LABEL})")
    if further.sum() < 2 or further.iloc[0] or not further.iloc[1]:
        return []
    digits = texts.iloc[:, 1:].apply(lambda cells: cells.str.extract(r"(\d*[.,]?\d+)")[0])
    values = digits.replace(",", ".", regex=True).astype(float)
    above = values.mask(further, axis=0).ffill()
    # Nameless lines with numbers like those above them may be further runs.
    alike = (values >= above / 4)[labels == ""].sum().sum()
    return list(texts.index[further]) if alike <= values[further].count().sum() / 4 else []
