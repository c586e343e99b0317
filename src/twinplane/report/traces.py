"""Which cells lie behind each score in a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from twinplane.report.tables.leaderboard import Leaderboard
from twinplane.report.tables.table import ReportTable
from twinplane.results.comparisons import Ablation, Comparison, PublishedComparison, Statistics


class Trace(NamedTuple):
    """The cells of a classifier. None stands for every noise setting, or every dataset."""

    classifier: str
    noise: str | None
    dataset: str | None = None


Traces = Mapping[tuple[int, int], Trace]  # by row and column; a footer's rows follow the body's


@dataclass(frozen=True)
class TracedTable(ReportTable):
    traces: Traces = field(default_factory=dict)


def traced(table: ReportTable, traces: Traces) -> TracedTable:
    return TracedTable(**vars(table), traces=traces)


def of_leaderboard(board: Leaderboard) -> Traces:
    return {
        (i, j): Trace(name, column.noise)
        for i, name in enumerate(board.names)
        for j, column in enumerate(board.columns)
        if column.key == "score" or column.noise is not None
    }


def of_summary(statistics: Statistics, names: list[str]) -> Traces:
    settings = [setting for setting in statistics["settings"] if setting["order"]]
    return {
        (i, j): Trace(name, setting["noise"]["label"])
        for i, setting in enumerate(settings)
        for j, name in enumerate(names, 1)
    }


def of_ranking(comparison: Comparison, noise: str | None, column: int) -> Traces:
    return {(i, column): Trace(name, noise) for i, name in enumerate(comparison["order"])}


def of_scores(comparison: Comparison, noise: str | None) -> Traces:
    """The row after the datasets' is their mean."""
    return {
        (i, j): Trace(name, noise, dataset)
        for i, dataset in enumerate([*comparison["scores"], None])
        for j, name in enumerate(comparison["mean_ranks"], 1)
    }


def of_published(published: PublishedComparison, noise: str | None) -> Traces:
    """Every other row is the paper's, which has no cells here."""
    return {
        (2 * i, j): Trace(name, noise, dataset)
        for i, dataset in enumerate(published["scores"])
        for j, name in enumerate(published["mean_ranks"], 2)
    }


def of_ablations(ablations: list[Ablation]) -> Traces:
    """The table keeps each variant's rows together."""
    variants = list(dict.fromkeys(each["variant"] for each in ablations))
    rows = sorted(ablations, key=lambda each: variants.index(each["variant"]))
    return {
        (i, j): Trace(name, each["noise"])
        for i, each in enumerate(rows)
        for j, name in enumerate([each["variant"], each["of"]], 3)
    }
