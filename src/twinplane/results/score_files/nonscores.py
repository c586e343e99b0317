"""Rows and columns of a wide table whose numbers suggest that they are no scores.

Low numbers alone never count: they may be a weak classifier's, or a hard dataset's.
"""

import re
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from scipy.stats import rankdata

from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.notation import bare, is_score

_SCALES = (1.0, 100.0)
_BY_NAME = "a summary of the others"
_DESCRIPTION = "a description of the data"
_PERCENTILE = "a percentile of the others"
_SIZE_LABEL = re.compile(r"\(.*\)|\d+ ?[×x] ?\d+")
_LAST = 4  # lines at the end that are compared with what could be worked out from the others


@dataclass(frozen=True)
class Lines:
    """A table's rows, or its columns."""

    names: list[str]
    values: np.ndarray  # a row of it for each line
    whole: np.ndarray  # whether a line is written without decimals
    are_classifiers: bool


@dataclass(frozen=True)
class Doubt:
    name: str
    looks_like: str
    is_sure: bool  # whether its name says the same


def find_doubts(lines: Lines, lower_is_better: bool, has_labels: bool) -> list[Doubt]:
    """``has_labels`` says whether anything else names the lines that cross these."""
    found = _deviations(lines)
    if lines.are_classifiers:
        found |= _ranks_of_others(lines) | ({} if has_labels else _settings(lines))
        for i in np.flatnonzero(list(map(vocabulary.describes_data, lines.names))):
            found[int(i)] = _DESCRIPTION
    found = _sizes(lines, lower_is_better, list(found)) | found
    found |= _derived(lines, [i for i in range(len(lines.names)) if i not in found])
    return [
        Doubt(name, what, _name_agrees(name, what))
        for name, what in ((lines.names[i], found[i]) for i in sorted(found))
    ]


def further_lines(rows: list[list[str]]) -> set[int]:
    """Papers put times or deviations on lines under the scores, with the size or no name."""
    further = [i for i, row in enumerate(rows) if not row[0] or _SIZE_LABEL.fullmatch(row[0])]
    if len(further) < 2 or further[0] != 1:
        return set()
    period = next((i for i, row in enumerate(further, 1) if row != i), len(further) + 1)
    if len(further) < 2 * (period - 1) or further != [
        i for i in range(further[-1] + 1) if i % period
    ]:
        return set()

    def value(text: str) -> float:
        digits = re.search(r"\d*\.?\d+", (bare(text) or "").replace(",", "."))
        return float(digits[0]) if digits else 0.0

    # Nameless lines with numbers like those above them may be further runs.
    unlike = [
        bool(rows[i][0]) or not is_score(text) or value(text) < value(above) / 4
        for i in further
        for text, above in zip(rows[i][1:], rows[i - i % period][1:], strict=True)
        if text and is_score(above)
    ]
    return set(further) if sum(unlike) > 0.75 * len(unlike) else set()


def _name_agrees(name: str, what: str) -> bool:
    if what in (_BY_NAME, _DESCRIPTION):
        return False
    if what == _PERCENTILE:
        return True
    if what == "sizes or counts":
        return vocabulary.may_be_count(name)
    return vocabulary.may_be_summary(name) or vocabulary.mentions_summary(name)


def _sizes(lines: Lines, lower_is_better: bool, aside: list[int]) -> dict[int, str]:
    """Lines beyond the scale of the others, and whole numbers ahead of the first decimals."""
    values, found = np.nan_to_num(np.abs(lines.values), nan=0.0), {}
    has_decimals = np.setdiff1d(np.flatnonzero(~lines.whole & values.any(axis=1)), aside)
    usual = values[has_decimals] if len(has_decimals) else values
    scale = next((top for top in _SCALES if (usual.max(axis=1) <= top).mean() > 0.5), np.inf)
    for i, line in enumerate(values):
        beyond = (line > scale).mean()
        if lines.are_classifiers:
            is_before_scores = len(has_decimals) > 1 and i < has_decimals[0]
            is_hinted = len(lines.names[i]) > 1 and vocabulary.may_be_count(lines.names[i])
            varies = len(line) > 2 and line.min() < line.max() > 1
            is_odd = beyond > 0 or (
                varies and (is_before_scores or (is_hinted and len(has_decimals) > 1))
            )
            if len(has_decimals) and lines.whole[i] and is_odd:
                found[i] = "sizes or counts"
        elif scale == 1 and lines.whole[i] and beyond > 0 and len(has_decimals):
            found[i] = "sizes or counts"
        # A time or an error has no scale, and a dataset may be given in percent among fractions.
        is_suspect = lines.are_classifiers or (lines.whole[i] and len(has_decimals) > 0)
        if is_suspect and beyond > 0.5 and not lower_is_better:
            found.setdefault(i, "sizes or counts" if lines.whole[i] else "another kind of number")
    return found


def _deviations(lines: Lines) -> dict[int, str]:
    """Every second line is a small fraction of the one before."""
    scores, others = lines.values[::2], lines.values[1::2]
    if len(others) < (2 if lines.are_classifiers else 3) or len(others) != len(scores):
        return {}
    is_small = ((others < scores / 4).mean(axis=1) > 0.75).all()
    return dict.fromkeys(range(1, len(lines.names), 2), "deviations or times") if is_small else {}


def _ranks_of_others(lines: Lines) -> dict[int, str]:
    """Lines of places, each of which is where one of the other lines stands in its row."""
    is_small = np.nan_to_num(lines.values).max(axis=1) <= len(lines.names) / 2
    is_place = is_small & (lines.values >= 1).all(axis=1) & (lines.values % 0.5 == 0).all(axis=1)
    scores = np.nan_to_num(lines.values[~is_place])
    if len(scores) < 2 or lines.values.shape[1] < 3:
        return {}
    places = np.concatenate([rankdata(scores, axis=0), rankdata(-scores, axis=0)])
    return {
        int(i): "ranks"
        for i in np.flatnonzero(is_place)
        if (np.abs(places - lines.values[i]) < 1).all(axis=1).any()
    }


def _settings(lines: Lines) -> dict[int, str]:
    """Leading columns with a few values in blocks or cycles, which describe the problem."""
    levels = [len(np.unique(line)) for line in lines.values]
    steps = [np.count_nonzero(np.diff(line)) for line in lines.values]
    size, found = lines.values.shape[1], {}
    for i in range(len(levels) - 2):
        if size < 6 or steps[i] > size / 3 or max(levels[i + 1 :]) <= 2 * levels[i]:
            break
        found[i] = "a setting of the experiment"
    return found


def _derived(lines: Lines, candidates: list[int]) -> dict[int, str]:
    """Closing lines that equal a statistic of those before them."""
    for end in range(max(2, len(candidates) - _LAST), len(candidates)):
        others, found = lines.values[candidates[:end]], {}
        if not np.isfinite(others).any(axis=0).all():
            continue
        for i in candidates[end:]:
            if what := _statistic(lines.names[i], lines.values[i], others, lines.are_classifiers):
                found[i] = what
        if candidates[end] in found:
            return found
    last = candidates[-1] if candidates else None
    if last and not lines.are_classifiers and vocabulary.mentions_summary(lines.names[last]):
        return {last: _BY_NAME}
    return {}


def _is_difference(line: np.ndarray, others: np.ndarray, slack: float) -> bool:
    """In the scores' own unit, or in percent."""
    if len(line) < 3 or not np.abs(line).mean() < np.abs(others).mean(axis=1).min() * 0.75:
        return False
    pairs = [*permutations(others[-_LAST:], 2), (others[-1], others[:-1].max(axis=0))]
    with np.errstate(all="ignore"):
        gaps = [gap for a, b in pairs for gap in (a - b, 100 * (a - b) / b)]
    return any(np.abs(line - gap).max() <= slack + 1e-9 for gap in gaps)


def _statistic(
    name: str, line: np.ndarray, others: np.ndarray, are_classifiers: bool
) -> str | None:
    if not np.isfinite(line).all() or np.ptp(line) == 0:
        return None
    # As far as rounding goes, in this line and in those that it would be worked out from.
    digits = next((d for d in range(7) if np.allclose(line, line.round(d), 0, 1e-12)), 7)
    slack = 0.0 if digits == 0 else 0.75 * 10.0**-digits

    def equals(*statistics: np.ndarray) -> bool:
        return any(np.abs(line - statistic).max() <= slack + 1e-9 for statistic in statistics)

    if vocabulary.may_be_summary(name) and equals(
        np.nanmax(others, axis=0), np.nanmin(others, axis=0), np.nansum(others, axis=0)
    ):
        return "the best, the worst or the sum"
    if vocabulary.may_be_percentile(name) and equals(
        *np.nanpercentile(others, range(5, 100, 5), axis=0)
    ):
        return _PERCENTILE
    if are_classifiers and _is_difference(line, others, 2 * slack):
        return "the difference of two others"
    # Few values, or lines that run in parallel, agree by chance.
    parallel = (np.ptp(others - line, axis=1) < 1e-9).any()
    if len(others) < 3 or len(line) < 3 or parallel:
        return None
    is_precise = slack < np.nanstd(others, axis=0).min() / 4
    if is_precise and equals(np.nanmean(others, axis=0)):
        return "the mean of the others"
    totals = np.nanmedian(others, axis=0), np.nansum(others, axis=0)
    if is_precise and len(others) > 4 and not are_classifiers and equals(*totals):
        return "the median or the sum of the others"
    if digits and equals(np.nanstd(others, axis=0), np.nanstd(others, axis=0, ddof=1)):
        return "deviations"
    if are_classifiers or np.allclose(others.sum(axis=1), len(line) * (len(line) + 1) / 2):
        return None
    for signed in (others, -others):
        known = np.nan_to_num(signed, nan=np.inf)
        firsts = known == known.min(axis=1, keepdims=True)
        wins = [firsts.sum(axis=0), firsts[firsts.sum(axis=1) == 1].sum(axis=0)]
        wins += [(known < known[:, [rival]]).sum(axis=0) for rival in (0, -1)]
        if equals(*wins, len(known) - wins[0]):
            return "counts of wins"
        mean_ranks = rankdata(known, axis=1).mean(axis=0)
        if equals(mean_ranks, rankdata(mean_ranks), rankdata(known.mean(axis=0))):
            return "ranks"
    # Ranks that were worked out before rounding still have the sum that ranks must have.
    rank_sum = len(line) * (len(line) + 1) / 2
    if (
        line.min() >= 1
        and line.max() <= len(line)
        and abs(line.sum() - rank_sum) <= slack * len(line)
    ):
        return "ranks" if not ((others >= 1) & (others <= len(line))).any() else None
    return None
