"""What a reader should know before trusting a study's verdict."""

from collections import defaultdict

from twinplane.report.prose.words import listing
from twinplane.results.comparisons import Statistics
from twinplane.results.results import Results


def import_sentences(results: Results, most: int | None = None) -> list[str]:
    sentences = []
    # With no cells of its own and one source, a study has nothing to check that source against.
    parties = len(results["imports"]) + any(not cell["source"] for cell in results["cells"])
    checked = ", which saw the same rows, splits and noise" * (parties > 1)
    for imported in results["imports"]:
        if names := imported["classifiers"]:
            sentences.append(
                f"The scores of {listing(names, most)} were imported from {imported['source']}"
                f"{checked}. Their times are another run's, and are not shown."
            )
        if names := imported["duplicates"]:
            sentences.append(
                f"Not imported from {imported['source']}, being here already: {listing(names)}."
            )
    return sentences


def cautions(results: Results, statistics: Statistics) -> list[str]:
    """Imports, missing scores and warnings: what to know before trusting the verdict."""
    notes = import_sentences(results, most=5)
    if missing := statistics["missing"]:
        first = missing[0]
        notes.append(f"The first without a score, {first['classifier']}: {first['message'][:300]}")
    warnings = list(results["warnings"])
    concerned = defaultdict(list)
    for name, facts in results["datasets"].items():
        for text in facts["warnings"]:
            if not any(text in seen for seen in results["warnings"]):
                concerned[text].append(name)
    for text, names in concerned.items():
        is_named = len(names) == 1 and names[0] in text
        warnings.append(text if is_named else f"{listing(names)}: {text}")
    return notes + [f"Warning: {text}" for text in warnings]
