"""Writes the manual's tables of the benchmark from its published scores. Run it as a module."""

import re
from functools import cache

import pandas as pd
from scipy import stats

from reference.development_tables import DEVELOPMENT
from tests.pipeline.project import ROOT
from twinplane.results.storage import load_results

PUBLISHED = ROOT / "results/published/benchmark"
SETTINGS = ["clean", "gross", "attribute", "symmetric", "asymmetric"]
LEADERBOARD = f"| # | Classifier | Mean rank | All | {' | '.join(SETTINGS)} | Seconds |\n"
GAINS = "| Classifier | Against | Setting | All 47 tables | 23 held-out tables |\n"


@cache
def results():
    return load_results(PUBLISHED)


@cache
def cells():
    return pd.DataFrame(cell | cell["scores"] for cell in results()["cells"])


def accuracies(setting="all"):
    """In per cent, with a row for each table and a column for each classifier."""
    chosen = cells() if setting == "all" else cells().query("noise == @setting")
    return 100 * chosen.pivot_table("accuracy", "dataset", "classifier")


def mean_ranks(scores):
    return scores.round(8).rank(axis=1, ascending=False).mean().sort_values()


def held_out(scores):
    return scores.drop(index=list(DEVELOPMENT))


def leaderboard():
    ranks = mean_ranks(accuracies())
    means = pd.DataFrame({each: accuracies(each).mean() for each in ["all", *SETTINGS]})
    seconds = cells().groupby("classifier")[["tune_seconds", "fit_seconds"]].mean().sum(axis=1)
    rows = []
    for place, name in enumerate(ranks.drop("Majority").index, 1):
        scores = [
            f"**{score:.1f}**" if score == best else f"{score:.1f}"
            for score, best in zip(means.loc[name], means.max(), strict=True)
        ]
        rows.append([str(place), name, f"{ranks[name]:.1f}", *scores, f"{seconds[name]:.2f}"])
    guess = [f"{score:.1f}" for score in means.loc["Majority"]]
    rows.append(["", "Majority guess", f"{ranks['Majority']:.1f}", *guess, ""])
    return rows


def gain(scores, classifier, rival):
    points = (scores[classifier] - scores[rival]).round(8)
    margin = stats.t.ppf(0.975, len(points) - 1) * points.sem()
    mean = f"{points.mean():+.1f}".replace("-", "−")
    return f"{mean} ± {margin:.1f} ({(points > 0).sum()}–{(points < 0).sum()})"


def gains(written):
    """The page chooses the comparisons, in its first three columns."""
    rows = []
    for classifier, rival, setting, *_ in written:
        halves = accuracies(setting), held_out(accuracies(setting))
        rows.append([classifier, rival, setting, *(gain(s, classifier, rival) for s in halves)])
    return rows


TABLES = {
    ROOT / "README.md": (LEADERBOARD, lambda written: leaderboard()),
    ROOT / "docs/findings.md": (GAINS, gains),
}


def in_step(page):
    head, rows_for = TABLES[page]
    text = page.read_text("utf-8")
    (body,) = re.finditer(rf"{re.escape(head)}\|[-:|]+\n((?:\|.*\n)*)", text)
    written = [[cell.strip() for cell in line.split("|")[1:-1]] for line in body[1].splitlines()]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows_for(written))
    return text[: body.start(1)] + table + text[body.end(1) :]


if __name__ == "__main__":
    for page in TABLES:
        page.write_text(in_step(page), "utf-8")
