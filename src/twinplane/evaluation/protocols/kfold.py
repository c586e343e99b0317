"""Repeated stratified k-fold cross-validation: each seed deals the rows into folds anew."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from twinplane.evaluation.folds import deal_folds
from twinplane.evaluation.split import derive_seed

if TYPE_CHECKING:
    from twinplane.data.table import Table


class KFold:
    citations: tuple[str, ...] = ("kohavi1995",)
    fixes: Mapping[str, int] = {}
    takes_test_file = False
    test = "corrected-t"

    def settings(self, config: Mapping[str, Any]) -> dict[str, Any]:
        return {"outer_folds": config["outer_folds"]}

    def folds_a_repeat(self, config: Mapping[str, Any]) -> int:
        return config["outer_folds"]

    def test_rows(self, table: "Table", seed: int, outer_folds: int, fold: int) -> np.ndarray:
        if (largest := np.bincount(table.strata).max()) < outer_folds:
            raise ValueError(
                f"Its largest {table.target_kind.stratum} has {largest} rows, too few for "
                f"{outer_folds} stratified folds. Lower `outer_folds`."
            )
        if table.groups is not None and (groups := len(np.unique(table.groups))) < outer_folds:
            raise ValueError(
                f"It has {groups} groups, too few for {outer_folds} folds. Lower `outer_folds`."
            )
        dealt = deal_folds(table.strata, table.groups, outer_folds, derive_seed(seed, "split"))
        if len(np.unique(dealt)) < outer_folds:
            raise ValueError(
                f"Its groups leave a fold of {outer_folds} empty. Lower `outer_folds`."
            )
        return dealt == fold

    def describe(self, shares: Sequence[float], folds: int, fixed: bool, grouped: bool) -> str:
        dealt = "whole groups" if grouped else "the rows"
        return f"{dealt} were dealt into {folds} stratified folds, and each served once for testing"


PROTOCOL = KFold()
