"""Variants against their full classifier, in a family of tests of their own."""

from collections import defaultdict

from twinplane.results.comparisons import Ablation
from twinplane.results.config import Config
from twinplane.results.score_table import ScoreTable
from twinplane.stats.compare import compare
from twinplane.stats.paired import holm


def compare_ablations(table: ScoreTable, config: Config, noise: str | None) -> list[Ablation]:
    families = defaultdict(list)
    for entry in config["classifiers"]:
        if full := entry["ablation_of"]:
            families[full].append(_against_full(table, entry["name"], full, config["alpha"], noise))
    for family in families.values():
        for ablation, p in zip(family, holm([each["p"] for each in family]), strict=True):
            ablation["holm_p"], ablation["significant"] = p, p is not None and p < config["alpha"]
    return [ablation for family in families.values() for ablation in family]


def _against_full(
    table: ScoreTable, variant: str, full: str, alpha: float, noise: str | None
) -> Ablation:
    comparison = compare(table.select(table.datasets, [variant, full]), alpha)
    found: Ablation = {
        "variant": variant,
        "of": full,
        "noise": noise,
        "test": comparison["test"],
        "mean_score": comparison["mean_scores"].get(variant),
        "full_mean_score": comparison["mean_scores"].get(full),
        "difference": None,
        "interval": None,
        "wins": 0,
        "ties": 0,
        "losses": 0,
        "p": None,
        "holm_p": None,
        "significant": False,
    }
    for pair in comparison["pairs"]:  # none, if neither has a score
        sign = 1 if pair["first"] == variant else -1
        found["wins"], found["losses"] = (pair["wins"], pair["losses"])[::sign]
        found["ties"], found["p"] = pair["ties"], pair["p"]
        found["difference"] = pair["mean_difference"] and sign * pair["mean_difference"]
        found["interval"] = pair["interval"] and sorted(sign * end for end in pair["interval"])
    return found
