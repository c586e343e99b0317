"""The audit beside cleanlab with logistic regression: the tables of docs/audit.md.

``python -m benchmarks audit`` times it. ``python -m benchmarks.audit`` measures how well it finds
flipped labels in the suite ``classic``, and ``python -m benchmarks.audit large`` its cost on large
tables. Each of those two takes a few minutes, so ``make bench`` leaves them out.
"""

import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from cleanlab.filter import find_label_issues
from cleanlab.rank import get_label_quality_scores
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from threadpoolctl import threadpool_limits

from benchmarks.noise_accuracy import MAX_ROWS
from benchmarks.timing import Result, best_time, peak_memory
from reference.development_tables import DEVELOPMENT
from twinplane.data.normalize import make_preprocessor
from twinplane.data.sampling import sample_rows
from twinplane.data.sources.catalogue import suites
from twinplane.data.sources.loading import load_dataset
from twinplane.data.table import Table
from twinplane.evaluation.split import derive_seed
from twinplane.labels.findings import audit_table

FLIPPED, DRAWS = 0.1, 3
STRENGTHS = (0.01, 0.1, 1.0, 10.0)  # of which scikit-learn's default is 1
LEAST_GAIN, MOST_SECONDS = 0.05, 3
OURS, PLAIN, TUNED = "twinplane audit", "cleanlab, logistic regression", "the same, with C tuned"
# Rows, numeric columns, classes, levels of one more column, and rows in a group.
LARGE = {
    "1,000 × 20": (1000, 20, 2, 0, 0),
    "500,000 × 20": (500_000, 20, 2, 0, 0),
    "100,000 × 20, in groups of 5": (100_000, 20, 2, 0, 5),
    "5,000 × 20, 100 classes": (5000, 20, 100, 0, 0),
    "60 × 5,000": (60, 5000, 2, 0, 0),
    "20,000 × 20 and a column of 5,000 levels": (20_000, 20, 2, 5000, 0),
}

Verdict = tuple[np.ndarray, np.ndarray]  # each row's suspicion, and whether it is flagged


def with_flips(table: Table, seed: int) -> Table:
    """A tenth of the rows get another class, each as likely as any."""
    rng, labels, classes = np.random.default_rng(seed), table.labels.copy(), len(table.classes)
    rows = rng.choice(len(labels), round(FLIPPED * len(labels)), replace=False)
    labels[rows] = (labels[rows] + rng.integers(1, classes, len(rows))) % classes
    return replace(table, labels=labels)


def logistic_chances(table: Table, strength: float) -> np.ndarray:
    X = make_preprocessor().fit_transform(table.features)
    model = LogisticRegression(C=strength, max_iter=1000)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, X, table.labels, cv=folds, method="predict_proba")


def by_cleanlab(table: Table, chances: np.ndarray) -> Verdict:
    """With its default score, which is also the best of its three on the development tables."""
    labels = np.unique(table.labels, return_inverse=True)[1]
    quality = get_label_quality_scores(labels, chances)
    return 1 - quality, find_label_issues(labels, chances, n_jobs=1)


def verdicts(table: Table) -> dict[str, Verdict]:
    found = audit_table(table)
    chances = {strength: logistic_chances(table, strength) for strength in STRENGTHS}
    tuned = min(chances.values(), key=lambda each: log_loss(table.labels, each))
    return {
        OURS: (found.suspicion, found.flagged),
        PLAIN: by_cleanlab(table, chances[1.0]),
        TUNED: by_cleanlab(table, tuned),
    }


def measure(name: str) -> Iterator[dict[str, object]]:
    table = sample_rows(load_dataset({"name": name}), MAX_ROWS, derive_seed(name, "sample"))
    for method, (_, flagged) in verdicts(table).items():
        yield {"table": name, "method": method, "unflipped": flagged.mean()}
    for draw in range(DRAWS):
        noisy = with_flips(table, derive_seed(name, "flips", draw))
        is_wrong = noisy.labels != table.labels
        for method, (suspicion, flagged) in verdicts(noisy).items():
            caught = (flagged & is_wrong).sum()
            yield {
                "table": name,
                "method": method,
                "ranking": average_precision_score(is_wrong, suspicion),
                "precision": caught / max(flagged.sum(), 1),
                "recall": caught / is_wrong.sum(),
            }


def print_quality() -> None:
    records = [record for name in suites()["classic"] for record in measure(name)]
    scores = pd.DataFrame(records).groupby(["table", "method"]).mean().unstack()
    is_seen = scores.index.isin(DEVELOPMENT)
    parts = {"Development": scores[is_seen], "Held out": scores[~is_seen], "All": scores}

    def line(title: str, cells: list[str]) -> None:
        print(f"| {title} | {' | '.join(cells)} |")

    line("Average precision", [f"{half}, {len(part)} tables" for half, part in parts.items()])
    print("|---|---|---|---|")
    for method in (OURS, PLAIN, TUNED):
        line(method, [f"{part['ranking', method].mean():.3f}" for part in parts.values()])
    for method, title in ((PLAIN, PLAIN), (TUNED, "the tuned one")):
        gains = (part["ranking", OURS] - part["ranking", method] for part in parts.values())
        line(f"Gain over {title}", list(map(_summary, gains)))
    print("\n| All tables | Flags on flipped rows | Flipped rows flagged | Flagged with no flips |")
    print("|---|---|---|---|")
    for method in (OURS, PLAIN, TUNED):
        precision, recall, unflipped = (
            scores[column, method] for column in ("precision", "recall", "unflipped")
        )
        spread = f"median {unflipped.median():.1%}, most {unflipped.max():.0%}"
        cells = [f"{precision.mean():.0%}", f"{recall.mean():.0%}"]
        line(method, [*cells, f"{unflipped.mean():.1%} ({spread}: {unflipped.idxmax()})"])


def _summary(gains: pd.Series) -> str:
    """The mean, the half-width of its 95% t interval over the tables, and the wins and losses."""
    margin = stats.t.ppf(0.975, len(gains) - 1) * stats.sem(gains)
    verdict = " **missed**" if gains.mean() < LEAST_GAIN else ""
    return f"{gains.mean():+.3f} ± {margin:.3f} ({(gains > 0).sum()}–{(gains < 0).sum()}){verdict}"


def made_up(rows: int, columns: int, classes: int, levels: int = 0, together: int = 0) -> Table:
    X, y = make_classification(
        rows, columns, n_informative=10, n_classes=classes, class_sep=2, flip_y=0, random_state=0
    )
    features = pd.DataFrame(X).rename(columns=str)
    if levels:
        codes = np.random.default_rng(0).integers(levels, size=rows)
        features["code"] = pd.Categorical(codes.astype(str))
    groups = np.arange(rows) // together if together else None
    return Table(features, y, list(map(str, range(classes))), groups)


def seconds_and_ranking(*shape: int) -> tuple[float, float]:
    audit_table(made_up(100, 20, 2))
    table = made_up(*shape)
    noisy, start = with_flips(table, 0), time.process_time()
    suspicion = audit_table(noisy).suspicion
    seconds = time.process_time() - start
    return seconds, average_precision_score(noisy.labels != table.labels, suspicion)


def print_costs() -> None:
    print("| Table | Seconds | MB of the whole process | Average precision |\n|---|---|---|---|")
    for title, shape in LARGE.items():
        (seconds, ranking), peak = peak_memory(seconds_and_ranking, *shape)
        print(f"| {title} | {seconds:.1f} | {peak / 1e6:,.0f} | {ranking:.2f} |", flush=True)


def run() -> Iterator[Result]:
    table = made_up(1000, 20, 2)
    noisy = with_flips(table, 0)
    with threadpool_limits(1):
        ours, theirs = (
            average_precision_score(noisy.labels != table.labels, verdicts(noisy)[method][0])
            for method in (OURS, PLAIN)
        )
        seconds = best_time(lambda: audit_table(noisy))
        beside = best_time(lambda: by_cleanlab(noisy, logistic_chances(noisy, 1.0)))
    yield Result(
        "Audit of 1,000 × 20",
        PLAIN,
        f"{seconds:.2f} s, {seconds / beside:.0f}× its time",
        f"≤ {MOST_SECONDS} s",
        seconds <= MOST_SECONDS,
        f"average precision {ours:.2f} against {theirs:.2f}",
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        warnings.simplefilter("ignore")
        print_costs() if sys.argv[1:] == ["large"] else print_quality()
