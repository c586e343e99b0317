"""Signs that a table of scores is about to be ranked upside down."""

import numpy as np

from twinplane.results.score_files.vocabulary import GAINS, LOSSES, RANKS, TIMES, words
from twinplane.results.score_table import ScoreTable


def direction_warnings(table: ScoreTable, measure: str | None, around: list[str]) -> list[str]:
    """``around`` is other text that may name the measure, such as a caption or the file's name."""
    said = set(words((measure or "").replace("error", " error ")))  # as in testerror
    lows = said & (LOSSES | TIMES | RANKS)
    if not lows and not said & GAINS:
        texts = [*around, *_shared_words(table.classifiers)]
        said = {word for text in texts for word in words(text)}
        lows = set() if said & GAINS else said & LOSSES
    if "neg" in said:  # scikit-learn negates its losses
        return []
    if table.lower_is_better:
        is_gain = not lows and not GAINS.isdisjoint(words(measure or ""))
        return [f"Warning: {measure} is better when higher. Check --lower-is-better."] * is_gain
    if lows:
        sign = f"the word {min(lows)!r} suggests that lower scores are better"
    elif _holds_ranks(table.scores):
        sign = "the scores look like ranks"
    else:
        return []
    return [f"Warning: {sign}, and the highest is ranked first. If so, add --lower-is-better."]


def _shared_words(names: list[str]) -> set[str]:
    return set.intersection(*(set(words(name)) for name in names))


def _holds_ranks(scores: np.ndarray) -> bool:
    size = scores.shape[1]
    return size > 1 and np.allclose(scores.sum(axis=1), size * (size + 1) / 2, atol=0.05)
