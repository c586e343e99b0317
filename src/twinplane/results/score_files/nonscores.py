"""Rows and columns of a wide table that are no scores, or whose numbers raise the question."""

import re
from itertools import permutations

import numpy as np
import pandas as pd

from twinplane.data.spelling import listing, quoted
from twinplane.errors import UserError
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.columns import Columns
from twinplane.results.score_files.notation import are_asides, is_score
from twinplane.results.score_files.roles import Roles
from twinplane.results.score_files.rows import worded

NO_SCORES = "of sizes, counts, ranks or other summaries"
_COUNTS, _SUMMARY = "sizes, counts or ranks", "a summary of the others"
_WHOLE = re.compile(r"\d+([.,]0+)?|[1-9]\d{0,2}([.,]\d{3})+")
_LAST = 4  # lines at the end that may sum up those before them


def is_named_nonscore(name: str, cells: list[str], of_datasets: bool) -> bool:
    if vocabulary.is_size(name):
        return all(map(_WHOLE.fullmatch, filter(is_score, cells)))
    is_named = vocabulary.may_be_summary(name) if of_datasets else vocabulary.is_imbalance(name)
    return is_named or vocabulary.is_summary(name) or are_asides(cells)


def leave_out_nonscores(columns: Columns, roles: Roles) -> None:
    """Those whose name and numbers agree. Where only the numbers speak, the user is asked."""
    label, transposed = roles.dataset or roles.classifier, roles.across == "dataset"
    if label:
        cells = columns.texts.set_index(label)[list(roles.scores)]
        cells = cells[cells.index.isin(worded(columns.texts[label])) & ~cells.index.duplicated()]
        named = [n for n, *row in cells.itertuples() if is_named_nonscore(n, row, not transposed)]
        columns.leave_out_rows(columns.texts[label], named, NO_SCORES)
    lines = pd.DataFrame(columns.numbers(list(roles.scores)), list(roles.scores))
    sure = _settle(columns, lines, "column", not transposed, bool(label or roles.repeats))
    columns.note_left_out(sure, f"columns {NO_SCORES}")
    roles.scores = {name: title for name, title in roles.scores.items() if name not in sure}
    if (
        label
        and not (roles.metric or roles.directions)
        and (labels := columns.texts[label]).is_unique
    ):
        lines = lines.drop(sure).T.set_axis(labels.tolist())
        columns.leave_out_rows(labels, _settle(columns, lines, "row", transposed, True), NO_SCORES)


def _settle(
    columns: Columns, lines: pd.DataFrame, kind: str, are_classifiers: bool, has_labels: bool
) -> list[str]:
    doubts = _out_of_scale(lines, are_classifiers, columns.layout.lower_is_better)
    firsts, seconds = lines.to_numpy()[::2], lines.to_numpy()[1::2]
    if len(firsts) == len(seconds) > (1 if are_classifiers else 2):
        is_small = ((seconds < firsts / 4).mean(axis=1) > 0.75).all()
        doubts |= dict.fromkeys(lines.index[1::2] if is_small else (), "deviations or times")
    if not has_labels and len(lines) > 2:
        blocks = 1 + np.count_nonzero(np.diff(firsts[0]))
        doubts |= dict.fromkeys(lines.index[: int(3 * blocks <= len(set(seconds[0])))], "a setting")
    doubts |= _closing_summaries(lines.drop(list(doubts)), are_classifiers)
    doubts = {name: what for name, what in doubts.items() if not columns.is_kept(name)}
    agrees = {_COUNTS: vocabulary.may_be_count, _SUMMARY: vocabulary.mentions_summary}
    if unsure := [n for n, what in doubts.items() if not (what in agrees and agrees[what](n))]:
        described = listing([f"{quoted(name)} looks like {doubts[name]}" for name in unsure], 12)
        raise UserError(
            f"{columns.file}: the {kind} {described}. For each, give --drop NAME to leave it out "
            f"or --keep NAME to rank it{'' if has_labels else ', or --dataset NAME'}."
        )
    whole = (lines.fillna(0) % 1 == 0).all(axis=1) & (lines.max(axis=1) > 1)
    odd = [name for name in lines.index[whole] if not (name in doubts or columns.is_kept(name))]
    if odd and are_classifiers and whole.mean() <= 0.5:
        columns.notices.append(
            f"Taken for scores, though all whole numbers: {listing(odd)}. Give --drop for counts."
        )
    return list(doubts)


def _out_of_scale(lines: pd.DataFrame, are_classifiers: bool, are_losses: bool) -> dict[str, str]:
    """Lines beyond the others' scale of 1 or 100, and whole numbers where no score is whole."""
    values = np.nan_to_num(lines.abs().to_numpy())
    whole, tops = (values % 1 == 0).all(axis=1), values.max(axis=1)
    decimals = np.flatnonzero(~whole)
    usual = tops[decimals] if len(decimals) else tops
    scale = next((top for top in (1, 100) if (usual <= top).mean() > 0.5), np.inf)
    # A time or an error has no scale, and a dataset may be given in percent among fractions.
    is_beyond = ((values > scale).mean(axis=1) > 0.5) & (not are_losses)
    is_count = is_beyond | ((tops > scale) & (are_classifiers or scale == 1))
    if are_classifiers and len(decimals) > 1 and values.shape[1] > 2:
        is_hinted = [len(name) > 1 and vocabulary.may_be_count(name) for name in lines.index]
        stands_out = (np.arange(len(lines)) < decimals[0]) | is_hinted | (tops <= len(lines))
        is_count |= stands_out & (np.ptp(values, axis=1) > 0) & (tops > 1)
    found = dict.fromkeys(lines.index[is_count & whole & (len(decimals) > 0)], _COUNTS)
    if are_classifiers:
        others = lines.index[is_beyond | list(map(vocabulary.is_size, lines.index))]
        return dict.fromkeys(others, "another kind of number") | found
    return found


def _closing_summaries(lines: pd.DataFrame, are_classifiers: bool) -> dict[str, str]:
    for end in range(max(2, len(lines) - _LAST), len(lines)):
        closing = lines.iloc[end:].iterrows()
        found = [
            name for name, line in closing if _sums_up(line, lines.iloc[:end], are_classifiers)
        ]
        if lines.index[end] in found:
            return dict.fromkeys(found, _SUMMARY)
    last = [] if are_classifiers else lines.index[1:][-1:]
    return {name: "a summary, by its name" for name in last if vocabulary.mentions_summary(name)}


def _sums_up(line: pd.Series, others: pd.DataFrame, are_classifiers: bool) -> bool:
    """Whether the line could have been worked out from the others."""
    if line.isna().any() or line.nunique() < 2:
        return False
    # As far as rounding goes, in this line and in those that it would be worked out from.
    digits = next((d for d in range(7) if np.allclose(line, line.round(d), 0, 1e-12)), 7)
    slack, size = 0.75 * 10.0**-digits * bool(digits) + 1e-9, len(line)
    statistics = [others.max(), others.min()] * vocabulary.mentions_summary(str(line.name))
    # Few values, or lines that run in parallel, agree by chance.
    if min(others.shape) > 2 and np.ptp((others - line).to_numpy(), axis=1).min() > 1e-9:
        if slack < others.std(ddof=0).min() / 4:
            statistics += [others.mean(), others.sum()]
            statistics += [others.median()] * (len(others) > 4 and not are_classifiers)
        statistics += [others.std(), others.std(ddof=0)] * bool(digits)
    sums = np.abs(np.append(others.sum(axis=1), line.sum()) - size * (size + 1) / 2) <= slack * size
    are_ranks = not are_classifiers and size > 2 and line.min() >= 1 and sums[-1] > sums[:-1].any()
    if not are_classifiers and min(others.shape) > 2 and not sums[:-1].any():
        for best in (others.max(axis=1), others.min(axis=1)):
            wins = others.eq(best, axis=0)
            statistics += [wins.sum(), wins[wins.sum(axis=1) == 1].sum(), (~wins).sum()]
    if are_classifiers and size > 2 and line.abs().mean() < others.abs().mean(axis=1).min() / 2:
        pairs = list(permutations([*others.to_numpy()[-_LAST:], others[:-1].max()], 2))
        with np.errstate(all="ignore"):  # the gap between two, also in percent
            statistics += [gap for a, b in pairs for gap in (a - b, 100 * (a - b) / b)]
        slack *= 2
    return are_ranks or any(
        np.abs(line.to_numpy() - np.array(s)).max() <= slack for s in statistics
    )
