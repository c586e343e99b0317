"""What ``twinplane rank`` prints and writes for one comparison."""

import math
from dataclasses import replace
from pathlib import Path

from twinplane.report.labels import Labels
from twinplane.report.prose.findings import findings
from twinplane.report.prose.words import ScoreFormat, fixed, listing, p_clause, wrapped
from twinplane.report.tables.comparison import (
    confidence,
    differences_table,
    friedman_table,
    pairwise_table,
    ranking_table,
    scores_table,
)
from twinplane.report.tables.table import to_text, write_table
from twinplane.report.view import View
from twinplane.results.comparisons import Comparison, FileComparison

MOST_PAIRS_PRINTED = 28

MISSING_RULE = (
    "A classifier's score on a dataset is the mean of its splits that have a score. With none, it "
    "ranks last on that dataset. A dataset is left out only if no classifier has a score on it."
)


def ranking_text(comparison: FileComparison) -> str:
    view = View(comparison, _format_for(comparison))
    direction = f"{'lower' if comparison['lower_is_better'] else 'higher'} is better"
    direction = "each dataset by its own metric" if comparison["metrics"] else direction
    scope = f"{comparison['noise']}; " if comparison["noise"] else ""
    blocks = [
        [f"Ranking ({scope}{direction}):", to_text(ranking_table(view))],
        wrapped(findings(comparison, view.metric)),
        [*wrapped([comparison["method"]]), *_friedman_lines(comparison)],
    ]
    if comparison["test"] != "none" and len(comparison["pairs"]) > MOST_PAIRS_PRINTED:
        blocks.append([f"For all {len(comparison['pairs'])} pairs, use --json or --out."])
    elif comparison["test"] != "none":
        pairs = differences_table(view)
        blocks.append(
            [f"Pairs, with {confidence(comparison)} intervals for each on its own:", to_text(pairs)]
        )
    blocks.append(wrapped([*comparison["notes"], *_missing_notes(comparison)]))
    return "\n\n".join("\n".join(block) for block in blocks if block)


def ranking_findings(comparison: FileComparison) -> list[str]:
    found = findings(comparison, _format_for(comparison))
    return [*found, *comparison["notes"], *_missing_notes(comparison)]


def write_ranking(comparison: FileComparison, folder: Path) -> list[Path]:
    # Only --out needs Matplotlib.
    from twinplane.report.figures.plot import classifier_looks, write_plot
    from twinplane.report.figures.ranks import comparison_plot

    if not comparison["order"]:
        return []
    view = View(comparison, _format_for(comparison))
    by_dataset = scores_table(replace(view, suffix="-by-dataset"))
    tables = [ranking_table(view), by_dataset, pairwise_table(view)]
    if comparison["test"] != "none":
        tables.append(differences_table(view))
    if comparison["test"] == "friedman":
        tables.append(friedman_table({view.metric.name: comparison}, "Ranked by"))
    control = comparison["control"]["name"] if comparison["control"] else None
    looks = classifier_looks(list(comparison["mean_ranks"]), Labels(control=control))
    written = write_plot(comparison_plot(view, looks), folder)
    return written + [path for table in tables for path in write_table(table, folder)]


def _format_for(comparison: FileComparison) -> ScoreFormat:
    """Print about four significant digits, whatever the scores' unit."""
    means = [entry["mean"] for row in comparison["scores"].values() for entry in row.values()]
    largest = (min if comparison["metrics"] else max)((abs(m) for m in means if m), default=1)
    digits = 3 - math.floor(math.log10(largest * 0.999))
    return ScoreFormat(comparison["score"], digits=min(max(digits, 1), 10))


def _friedman_lines(result: Comparison) -> list[str]:
    if result["test"] != "friedman":
        return []
    f = result["iman_davenport_f"]
    tests = {
        "Friedman χ²": (fixed(result["friedman_chi2"]), result["friedman_p"]),
        "Friedman χ², tie-corrected": (
            fixed(result["friedman_chi2_tie_corrected"]),
            result["friedman_p_tie_corrected"],
        ),
        "Iman-Davenport F": ("unbounded" if f is None else fixed(f), result["iman_davenport_p"]),
    }
    if (exact := result["friedman_exact_p"]) is not None:
        tests["Exact test, which decides"] = ("", exact)
    return [
        *(f"  {name:<28}{value:>9}  {p_clause(p)}" for name, (value, p) in tests.items()),
        *[f"  {'Critical difference':<28}{fixed(result['critical_difference']):>9}"]
        * (result["posthoc"] == "nemenyi"),
    ]


def _missing_notes(comparison: FileComparison) -> list[str]:
    if not comparison["missing"]:
        return []
    cases = [
        f"{gap['classifier']} on {gap['dataset']}"
        + (f" ({gap['missing']} of {gap['repeats']} repeats)" if gap["repeats"] > 1 else "")
        for gap in comparison["missing"]
    ]
    notes = [f"No score for {listing(cases, most=30)}.", MISSING_RULE]
    if comparison["left_out"]:
        notes.append(f"Left out: {listing(comparison['left_out'])}.")
    return notes
