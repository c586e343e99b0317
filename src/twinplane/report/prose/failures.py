"""What failed in a study, and what that did to its verdict."""

from collections import defaultdict

from twinplane.data.spelling import count
from twinplane.report.labels import Labels
from twinplane.report.prose.words import listing, words_of
from twinplane.results.comparisons import Statistics

MOST_NAMED = 5


def failure_rule(statistics: Statistics) -> str:
    return (
        f"In means and tests, a cell without a score counts as {words_of(statistics).guessing}. "
        "Where all the models failed, the dataset is left out under that noise."
    )


def failure_sentences(statistics: Statistics, labels: Labels) -> list[str]:
    if not (missing := statistics["missing"]):
        return []
    datasets = defaultdict(list)
    for cell in missing:
        datasets[labels.classifier(cell["classifier"])].append(cell["dataset"])
    cases = [
        f"{name} on {listing(list(dict.fromkeys(where)), most=3)} ({len(where)})"
        for name, where in datasets.items()
    ]
    cases[MOST_NAMED:] = [f"and {len(cases) - MOST_NAMED} more"] * (len(cases) > MOST_NAMED)
    failed = sum(cell["status"] != "ok" for cell in missing)
    what = {0: "have no score", len(missing): "failed"}.get(failed, "failed or have no score")
    total = count(statistics["n_cells"], "cell")
    return [
        f"{len(missing):,} of {total} {what}: {'; '.join(cases)}. {failure_rule(statistics)}",
        *(
            f"Left out under {setting['noise']['label']}: {listing(setting['left_out'], 8)}."
            for setting in statistics["settings"]
            if setting["left_out"]
        ),
    ]
