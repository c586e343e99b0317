"""Print the accuracy of TwinForest and the screens: ``python -m benchmarks.noise_accuracy``.

These are the tables of docs/noise-tolerant-models.md, for each half of the suite ``classic``. They
take about an hour, so ``make bench`` leaves them out. A first argument names a folder in which
to keep the scores, which are computed again only when their rows or their code change. After it,
``forest``, ``binary`` or ``multiclass`` asks for one table.
"""

import hashlib
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from reference.development_tables import DEVELOPMENT
from twinplane.data.sampling import sample_rows
from twinplane.data.sources.catalogue import suites
from twinplane.data.sources.loading import load_dataset
from twinplane.evaluation.cell import run_cell
from twinplane.evaluation.lookup import search_path
from twinplane.evaluation.preparation import write_split
from twinplane.evaluation.split import Split, derive_seed
from twinplane.fingerprint import fingerprint
from twinplane.models.registry import StandardEntry
from twinplane.models.screens import rows_to_keep
from twinplane.noise.inject import add_noise
from twinplane.tasks.classification.models import BUILTIN_CLASSIFIERS

MAX_ROWS, OUTER_FOLDS, TUNING_FOLDS, NOISY_SHARE = 1000, 3, 5, 0.2
MULTICLASS_BUDGET = 8  # a whole grid for each pair of up to 15 classes would take hours
# Each kind and its scale.
NOISES = {
    "clean": None,
    "Gaussian ×5": ("gaussian", 5),
    "Gaussian ×10": ("gaussian", 10),
    "flips": ("label_flip", None),
}
PERFECT = "a perfect screen"  # which drops the very rows that the noise changed
FOREST = "twinplane.models.twin_forest.TwinForest"
CLASSIFIERS = BUILTIN_CLASSIFIERS | {
    "TwinForest": StandardEntry(FOREST, {}, {}),
    "Its trees alone": StandardEntry(FOREST, {"kernel_share": 0}, {}),
}


class Run(NamedTuple):
    classifier: str
    noise: str
    screen: str | None = None
    budget: int | None = None


class Comparison(NamedTuple):
    """The mean accuracy of ``runs``, less that of ``beside``."""

    label: str
    runs: Sequence[Run]
    beside: Sequence[Run]


def forest_comparisons() -> list[Comparison]:
    def compare(label: str, name: str, noises: Sequence[str]) -> Comparison:
        runs, beside = ([Run(each, noise) for noise in noises] for each in (name, "RandomForest"))
        return Comparison(label, runs, beside)

    three = ("clean", "Gaussian ×5", "flips")
    return [
        *(compare(noise, "TwinForest", [noise]) for noise in three),
        compare("mean of the three", "TwinForest", three),
        compare("the same with `kernel_share=0`", "Its trees alone", three),
    ]


def screen_comparisons(name: str, budget: int | None = None) -> list[Comparison]:
    def compare(noise: str, screen: str | None) -> Comparison:
        label = f"{name}, {noise}, {screen or 'no screen'}"
        beside = Run(name, "clean", None, budget)
        return Comparison(label, [Run(name, noise, screen, budget)], [beside])

    return [
        compare("clean", "outliers"),
        compare("Gaussian ×5", None),
        compare("Gaussian ×5", "outliers"),
        compare("Gaussian ×10", "outliers"),
        compare("Gaussian ×10", PERFECT),
        compare("clean", "labels"),
        compare("flips", None),
        compare("flips", "labels"),
    ]


@cache
def splits(dataset: str) -> list[Split]:
    """Those of a study with ``protocol: kfold`` and one repeat."""
    table = sample_rows(load_dataset({"name": dataset}), MAX_ROWS, derive_seed(dataset, "sample"))
    protocol, found = "twinplane.evaluation.protocols.kfold.PROTOCOL", []
    with tempfile.TemporaryDirectory() as folder:
        stored, output = Path(folder, "table.parquet"), Path(folder, "split.npz")
        table.save(stored)
        for fold in range(OUTER_FOLDS):
            design = {"outer_folds": OUTER_FOLDS, "fold": fold}
            write_split(output, stored, dataset, 0, protocol, TUNING_FOLDS, "train", **design)
            found.append(Split.load(output))
    return found


@cache
def training_set(dataset: str, fold: int, noise: str, screen: str | None) -> Split:
    data = deepcopy(splits(dataset)[fold])
    if setting := NOISES[noise]:
        kind, scale = setting
        add_noise(data, f"twinplane.noise.kinds.{kind}.KIND", NOISY_SHARE, scale, {})
    if screen is None:
        return data
    if screen == PERFECT:
        kept = ~data.polluted
    else:
        kept = rows_to_keep(data.X_train, data.y_train, screen, derive_seed(data.seed, "screen"))
    data.keep_training_rows(kept)
    return data


def accuracy(data: Split, entry: StandardEntry, budget: int | None, folder: Path) -> float:
    code = fingerprint(entry.estimator).digest
    key = hashlib.sha256(repr((entry, budget, code, data.seed)).encode())
    for array in (data.X_train, data.y_train, data.folds, data.X_test, data.y_test):
        key.update(array.tobytes())
    if not (file := folder / key.hexdigest()).exists():
        search = search_path("sampled" if budget else "grid") if entry.grid else None
        options = {"budget": budget} if budget else {}
        cell = run_cell(data, entry.estimator, entry.params, entry.grid, search, **options)
        file.write_text(str(np.mean(np.equal(cell["truth"], cell["predictions"]))))
    return float(file.read_text())


def print_table(
    title: str,
    names: Sequence[str],
    comparisons: Sequence[Comparison],
    points: Callable[[str, Sequence[Run]], float],
) -> None:
    halves = {
        "Development": [name for name in names if name in DEVELOPMENT],
        "Held out": [name for name in names if name not in DEVELOPMENT],
    }
    heads = " | ".join(f"{half}, {len(members)} tables" for half, members in halves.items())
    print(f"\n| {title} | {heads} |\n|---|---|---|")
    for label, runs, beside in comparisons:
        gains = (
            np.array([points(name, runs) - points(name, beside) for name in members])
            for members in halves.values()
        )
        cells = " | ".join(map(summary, gains))
        print(f"| {label} | {cells} |", flush=True)


def summary(gains: np.ndarray) -> str:
    """The mean, the half-width of its 95% t interval over the tables, and the wins and losses."""
    margin = stats.t.ppf(0.975, len(gains) - 1) * stats.sem(gains)
    wins, losses = (gains > 1e-9).sum(), (gains < -1e-9).sum()
    return f"{gains.mean():+.2f} ± {margin:.2f} ({wins}–{losses})"


def main(folder: Path, parts: Sequence[str]) -> None:
    def points(dataset: str, runs: Sequence[Run]) -> float:
        scores = [
            accuracy(training_set(dataset, fold, noise, screen), CLASSIFIERS[name], budget, folder)
            for name, noise, screen, budget in runs
            for fold in range(OUTER_FOLDS)
        ]
        return 100 * float(np.mean(scores))

    folder.mkdir(parents=True, exist_ok=True)
    classic, binary = suites()["classic"], suites()["classic-binary"]
    models, title = ("RNPSVM", "RPTSVM"), "Points over clean, unscreened training"
    sampled = [c for model in models for c in screen_comparisons(model, MULTICLASS_BUDGET)]
    outliers = [each for each in sampled if each.runs[0].screen == "outliers"]
    tables = {
        "forest": ("Points over the tuned RandomForest", classic, forest_comparisons()),
        "binary": (title, binary, [c for model in models for c in screen_comparisons(model)]),
        "multiclass": (title, [name for name in classic if name not in binary], outliers),
    }
    for part in parts or tables:
        print_table(*tables[part], points)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        warnings.simplefilter("ignore")
        main(Path(sys.argv[1] if sys.argv[1:] else scratch), sys.argv[2:])
