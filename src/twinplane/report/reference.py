"""The classifiers that tables and figures treat as a reference, and not as rivals."""

from collections.abc import Sequence

from twinplane.records.comparisons import StudyComparison


def guessers_in(comparisons: Sequence[StudyComparison]) -> list[str]:
    """Those that learn nothing, unless the study has no others."""
    trained = {name for each in comparisons for name in each["majority"]["trained"]}
    scored = (
        name
        for each in comparisons
        for row in each["scores"].values()
        for name, entry in row.items()
        if entry["mean"] is not None
    )
    return [name for name in dict.fromkeys(scored) if name not in trained] if trained else []
