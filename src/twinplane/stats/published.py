"""A paper's own table, put through the same tests as ours.

rnpsvm-2019.csv holds Tables 3 and 4 of W.-J. Chen, K.-L. Yang, Y.-H. Shao, Y.-J. Chen, J. Zhang
and J.-J. Yao, "A Trace Lasso Regularized Robust Nonparallel Proximal Support Vector Machine for
Noisy Classification", IEEE Access, 2019, doi:10.1109/ACCESS.2019.2893531.
"""

import csv
from importlib.resources import files

import numpy as np

from twinplane.results.comparisons import PublishedComparison
from twinplane.results.config import Config, NoiseSetting
from twinplane.results.score_table import ScoreTable
from twinplane.stats.compare import compare

METRIC = "accuracy"  # what the tables hold, in percent
TABLE_OF_RATIO = {0.05: "Table 3", 0.2: "Table 4"}
OUR_NAMES = {"PimaIndian": "pima"}


def published_comparison(
    config: Config, noise: NoiseSetting, ours: ScoreTable
) -> PublishedComparison | None:
    """The published results for this noise setting, on the datasets and classifiers in common.

    Under ``ours`` is our own comparison of just those, so that the ranks can be set side by side.
    """
    comparable = config["metric"] == METRIC and noise["kind"] == "gaussian"
    if (
        not (source := config["published"])
        or not comparable
        or noise["ratio"] not in TABLE_OF_RATIO
    ):
        return None
    text = files("twinplane.stats").joinpath(f"{source}.csv").read_text("utf-8")
    printed = {
        (OUR_NAMES.get(row["dataset"], row["dataset"].lower()), row["classifier"]): row
        for row in csv.DictReader(text.splitlines())
        if float(row["noise_ratio"]) == noise["ratio"]
    }
    datasets = [name for name in ours.datasets if any(name == key[0] for key in printed)]
    names = [name for name in ours.classifiers if any(name == key[1] for key in printed)]
    if not datasets or not names:
        return None
    scores = [[[float(printed[d, name][METRIC]) / 100] for name in names] for d in datasets]
    comparison = compare(
        ScoreTable(datasets, names, np.array(scores)), config["alpha"], None, config["posthoc"]
    )
    for dataset, row in comparison["scores"].items():
        for name, entry in row.items():
            entry["std"] = float(printed[dataset, name]["std"]) / 100
            entry["fit_seconds"] = float(printed[dataset, name]["seconds"])
    return {
        "source": source,
        "table": TABLE_OF_RATIO[noise["ratio"]],
        **comparison,
        "ours": compare(ours.select(datasets, names), config["alpha"], None, config["posthoc"]),
    }
