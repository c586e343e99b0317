"""What a reader should know before trusting a study's verdict."""

from collections import defaultdict

from twinplane.data.spelling import count
from twinplane.records.comparisons import Statistics
from twinplane.records.results import Results
from twinplane.report.prose.findings import MISSING_RULE
from twinplane.report.prose.words import listing
from twinplane.stats.recommendation import contenders, overall_leader, seldom_failed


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
        datasets = defaultdict(list)
        for cell in missing:
            datasets[cell["classifier"]].append(cell["dataset"])
        cases = "; ".join(
            f"{name} on {listing(list(dict.fromkeys(where)), most=3)} ({len(where)})"
            for name, where in datasets.items()
        )
        failed = sum(cell["status"] != "ok" for cell in missing)
        what = {0: "have no score", len(missing): "failed"}.get(failed, "failed or have no score")
        notes.append(f"{len(missing):,} of {count(statistics['n_cells'], 'cell')} {what}: {cases}.")
        notes.append(f"The first, {missing[0]['classifier']}: {missing[0]['message'][:300]}")
        notes.append(MISSING_RULE)
        leader = overall_leader(statistics)
        if leader and (first := contenders(statistics)[0]) not in seldom_failed(statistics):
            notes.append(f"{first} failed too often to recommend; the next best is {leader}.")
    for setting in statistics["settings"]:
        if setting["left_out"]:
            where = setting["noise"]["label"]
            notes.append(f"Left out under {where}, with no scores: {listing(setting['left_out'])}.")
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
