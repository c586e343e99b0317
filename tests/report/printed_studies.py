"""Made-up studies, small and large, that try what a paper's page can hold."""

from functools import cache

import numpy as np

from tests.made_up_results import AWKWARD_NAMES, fail, made_up_results, noise_setting
from twinplane.report.figures.plot import Plot
from twinplane.report.items import unfolded
from twinplane.report.sections import Outline
from twinplane.report.tables.table import ReportTable
from twinplane.results.grids import points_of
from twinplane.stats.study import analyse_study

NAMES = (
    "RNPSVM RPTSVM L1NPSVM IGEPSVM LSTSVM PinTSVM IFTSVM SNPSVM-own-rbf STWSVM-rbf TwinForest "
    "LinearSVM SVM-rbf LogisticRegression RandomForest ExtraTrees KNN GradientBoosting XGBoost "
    "LightGBM Majority"
)
GRIDS = {
    "three": {"nu": [2.0**k for k in range(-3, 4)], "eta": [0.1, 1, 10], "gamma": [0.01, 0.1]},
    "listed": [
        {"kernel": ["linear"], "C": [0.1, 1, 10]},
        {"kernel": ["rbf", "sigmoid"], "C": [0.1, 1, 10], "gamma": [0.01, 1, "scale"]},
    ],
    "words": {"solver": ["lbfgs", "liblinear", "newton-cholesky", "$saga$", None]},
    "sampled": {"alpha": [k / 100 for k in range(1, 61)], "depth": [*range(1, 13)]},
}


def with_grid(results, name, grid, budget=None):
    """Tune ``name`` over ``grid``, in which a later point is a little better."""
    [entry] = [entry for entry in results["config"]["classifiers"] if entry["name"] == name]
    entry.update(grid=grid, budget=budget)
    points, random = points_of(grid), np.random.default_rng(0)
    for cell in results["cells"]:
        if cell["classifier"] == name:
            places = np.sort(random.permutation(len(points))[:budget])
            scores = 0.7 + 0.1 * places / len(points) + random.normal(0, 0.01, len(places))
            cell.update(grid_scores=scores.tolist(), params=points[places[scores.argmax()]])
            cell["tried"] = [points[place] for place in places] if budget else None


def with_guesser(results, score=0.4):
    """Make the last classifier the majority guess."""
    entry = results["config"]["classifiers"][-1]
    entry.update(estimator="sklearn.dummy.DummyClassifier", grid={})
    for cell in results["cells"]:
        cell["majority_scores"] = dict.fromkeys(cell["scores"], score)
        if cell["classifier"] == entry["name"]:
            cell.update(scores=cell["majority_scores"], params={}, grid_scores=[])


def with_labels(results, *labels):
    for entry, label in zip(results["config"]["classifiers"], labels, strict=False):
        entry["display"] = label


def _one_table():
    noise = [noise_setting(), *(noise_setting("gaussian", ratio, 1) for ratio in (0.1, 0.3))]
    names = [*GRIDS, "Majority"]
    results = made_up_results(1, names, noise, illustrated=True, control="listed")
    for name, grid in GRIDS.items():
        with_grid(results, name, grid, 8 if name == "sampled" else None)
    with_guesser(results)
    with_labels(results, r"$\ell_1$-NPSVM", r"SVM ($\hat\nu \le \frac{1}{2}$)", r"\$5 & $x_i^2$")
    for setting, dose in zip(noise[1:], ("10%", "30%"), strict=True):
        setting["display"] = rf"Gaussian $\sigma = 1$, {dose}"
    return results


def _suite(datasets=50):
    noise = [noise_setting(), noise_setting("gaussian", 0.2, 1), noise_setting("drop-rows", 0.5)]
    names = ["pima", "bupa", *(f"breast-cancer-wisconsin-{i}" for i in range(48))][:datasets]
    results = made_up_results(
        names, NAMES.split(), noise, 2, illustrated=True, control="RNPSVM", published="rnpsvm-2019"
    )
    # Planes do not depend on the number of datasets, and are slow to draw.
    results["illustrations"] = results["illustrations"][1:2] * (datasets == 1)
    results["draws"] = [
        cell | {"train_rows": 175 if "drop" in cell["noise"] else 350}
        for cell in results["cells"]
        if cell["classifier"] == "RNPSVM"
    ]
    with_guesser(results)
    with_labels(results, None, None, r"$\ell_1$-NPSVM")
    return results


def _awkward():
    long = ["W" * 120, "a very long name of many short words " * 4]
    noise = [noise_setting(), noise_setting("gaussian", 0.2, 1) | {"label": "$a_b$ " + "M" * 60}]
    results = made_up_results([*long, "数据 Ж é"], [*AWKWARD_NAMES[:4], *long], noise, 2)
    with_grid(results, AWKWARD_NAMES[0], {"k": [f"word {i}" for i in range(25)], "C": [1, 2]})
    fail(results, "Error: \\input{x} " + "/no/such/file" * 30, classifier=long[0], seed=1)
    return results


STUDIES = {
    "one table": _one_table,
    "1 by 20": lambda: _suite(1),
    "50 by 20": _suite,
    "long names": _awkward,
}


@cache
def exhibits(study):
    """The tables and the figures of its report, each by name."""
    results = STUDIES[study]()
    sections = Outline(results, analyse_study(results)).sections()
    found = [item for section in sections for item in unfolded(section.items)]
    return [{i.name: i for i in found if isinstance(i, kind)} for kind in (ReportTable, Plot)]
