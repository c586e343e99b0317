"""How a study's classifiers stand against the task's constant guess."""

import numpy as np

from twinplane.results.comparisons import Comparison, MajorityGuess
from twinplane.results.score_table import ScoreTable
from twinplane.stats.layout import GUESS
from twinplane.stats.paired import holm
from twinplane.stats.resampled import gains, one_dataset_p
from twinplane.stats.scores import margins, mean_of_known, number


def against_majority(
    table: ScoreTable, trained: list[str], guessers: list[str], comparison: Comparison
) -> MajorityGuess:
    """Where each trained classifier does no better than the guess, and the test on a lone dataset.

    ``table`` has the comparison's datasets, and the guess beside its classifiers.
    """
    means = dict(zip(table.classifiers, mean_of_known(table.scores).T, strict=True))
    holm_p = None
    if len(table.datasets) == 1:
        if stand_ins := [name for name in guessers if _is_the_guess(table, name)]:
            # The comparison has tested these very differences. A second family of tests could
            # answer the same question otherwise.
            p_values = [_reported_p(comparison, name, stand_ins) for name in trained]
        else:
            p_values = holm([one_dataset_p(gains(table, name, GUESS)) for name in trained])
        holm_p = dict(zip(trained, p_values, strict=True))
    guess = table.sign * means[GUESS]
    behind = {n: np.flatnonzero(margins(table.sign * means[n], guess) <= 0) for n in trained}
    return {
        "scores": dict(zip(table.datasets, map(number, means[GUESS]), strict=True)),
        "mean": number(means[GUESS].mean()) if table.datasets else None,
        "trained": trained,
        "not_beaten": {
            name: [table.datasets[i] for i in rows] for name, rows in behind.items() if len(rows)
        },
        "holm_p": holm_p,
    }


def _is_the_guess(table: ScoreTable, name: str) -> bool:
    return not gains(table, name, GUESS).values.any()


def _reported_p(comparison: Comparison, name: str, rivals: list[str]) -> float | None:
    """The adjusted p of ``name`` against the guess: the control's, if either is the control."""
    if control := comparison["control"]:
        if control["name"] in rivals:
            return control["against"][name]["holm_p"]
        if control["name"] == name:
            return control["against"][rivals[0]]["holm_p"]
    wanted = {name, rivals[0]}
    return next(p["p"] for p in comparison["pairs"] if {p["first"], p["second"]} == wanted)
