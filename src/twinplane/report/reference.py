"""The classifiers that tables and figures treat as a reference, and not as rivals."""

from collections.abc import Sequence

from twinplane.results.comparisons import StudyComparison
from twinplane.stats.recommendation import untrained


def guessers_in(comparisons: Sequence[StudyComparison]) -> list[str]:
    """Those that learn nothing, unless the study has no others."""
    any_trained = any(each["majority"]["trained"] for each in comparisons)
    return untrained(comparisons) if any_trained else []
