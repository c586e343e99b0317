"""Dietterich's five repeats of two-fold cross-validation."""

from twinplane.evaluation.protocols.kfold import KFold


class FiveByTwo(KFold):
    citations = ("dietterich1998",)
    fixes = {"repeats": 5, "outer_folds": 2}  # noqa: RUF012
    test = "combined-f"


PROTOCOL = FiveByTwo()
