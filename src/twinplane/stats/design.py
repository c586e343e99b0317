"""Which test fits a design, and what that design cannot show."""

import math

from twinplane.results.comparisons import Design, DesignNotes, TestName
from twinplane.results.score_table import Resampling
from twinplane.stats.friedman import critical_difference, is_small


def choose_test(
    datasets: int, classifiers: int, repeats: int, split: Resampling | None
) -> TestName:
    """Datasets are the sample. Only a lone dataset is tested over its repeats or folds."""
    if classifiers < 2 or datasets == 0:
        return "none"
    if datasets == 1:
        return split.test if repeats > 1 and split else "none"
    return "wilcoxon" if classifiers == 2 else "friedman"


def design_notes(design: Design, noun: str) -> DesignNotes:
    """A sentence that names the test, whether it can detect anything, and notes on its limits."""
    n, k, alpha = design["n_datasets"], design["n_classifiers"], design["alpha"]
    size = f"N = {n} datasets, k = {k} {noun}s, α = {alpha:g}"
    notes, needed, decider = [], 0, "Wilcoxon's"
    if design["test"] == "friedman":
        form = "with its exact p-value" if is_small(n, k) else "in Iman and Davenport's form"
        needed = for_pairs = _datasets_for_wilcoxon(k * (k - 1) // 2, alpha)
        then = "Wilcoxon's tests with Holm's correction"
        if design["posthoc"] == "nemenyi":
            then, decider = "Nemenyi's test", "Nemenyi's"
            # The critical difference shrinks as 1/√N, and no gap in mean rank exceeds k - 1.
            needed = math.floor((critical_difference(1, k, alpha) / (k - 1)) ** 2) + 1
        method = f"Friedman test {form}, then {then} ({size})."
        if needed <= n < for_pairs:
            notes.append(
                f"The supplementary Wilcoxon tests cannot reach significance after Holm's "
                f"correction: with {k} {noun}s they need at least {for_pairs} datasets."
            )
    elif design["test"] == "wilcoxon":
        method = f"Wilcoxon signed-rank test ({size}); Friedman's test needs three {noun}s."
        needed = _datasets_for_wilcoxon(1, alpha)
    elif design["test"] != "none":
        method = (
            f"{_one_dataset_test(design)}, with Holm's correction (N = 1 dataset, k = {k} "
            f"{noun}s, α = {alpha:g}); Friedman's test needs several datasets."
        )
    else:
        method = f"No test applies (N = {n}, k = {k}): {_why_untested(design, noun)}."
    if n < needed:
        notes.append(
            f"Too few datasets: with {n}, {decider} test can find no difference, however large. "
            f"It takes at least {needed}."
        )
    return {
        "method": method,
        "can_detect": design["test"] != "none" and n >= needed,
        "notes": notes,
    }


def _one_dataset_test(design: Design) -> str:
    if design["test"] == "combined-f":
        return "Combined 5×2 cross-validated F-test and corrected t-test"
    if design["n_folds"] > 1:
        return f"Corrected repeated k-fold t-test over {design['n_repeats']} folds"
    return f"Corrected resampled t-test over {design['n_repeats']} repeats"


def _datasets_for_wilcoxon(comparisons: int, alpha: float) -> int:
    """Winning on all N datasets gives p = 2 / 2^N, which Holm multiplies by the comparisons."""
    return math.floor(math.log2(2 * comparisons / alpha)) + 1


def _why_untested(design: Design, noun: str) -> str:
    if design["n_datasets"] == 0:
        return "there are no scores"
    if design["n_classifiers"] < 2:
        return f"one {noun} has nothing to be compared with"
    if design["n_repeats"] < 2:
        return "one dataset needs at least two repeats"
    return "the test for one dataset needs the share of rows held out (--test-size)"
