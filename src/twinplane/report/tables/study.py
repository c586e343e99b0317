"""The tables that span a study: noise settings, the published results, tuning and failures."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from twinplane.report.escape import one_line
from twinplane.report.labels import NO_LABELS, Labels, joined
from twinplane.report.prose.words import (
    OVERALL,
    ScoreFormat,
    fixed,
    listing,
    splits_word,
    words_of,
)
from twinplane.report.tables.comparison import (
    NO_DUPLICATES,
    comparison_label,
    rank_row,
    score_entry,
    score_legend,
)
from twinplane.report.tables.table import (
    NO_SCORE,
    CsvRow,
    ReportTable,
    TableEntry,
    figure,
    named,
    words,
)
from twinplane.report.view import View
from twinplane.results.comparisons import (
    Comparison,
    PublishedComparison,
    Statistics,
    StudyComparison,
)
from twinplane.results.results import Results
from twinplane.tasks.lookup import task_named

LONGEST_MESSAGE = 400


def labelled_comparisons(statistics: Statistics) -> dict[str, Comparison]:
    """Each setting and the overall result, then the same without duplicated datasets."""
    found: dict[str, StudyComparison] = {s["noise"]["label"]: s for s in statistics["settings"]}
    if statistics["overall"]:
        found[OVERALL] = statistics["overall"]
    distinct = {
        label + NO_DUPLICATES: comparison["without_duplicates"]
        for label, comparison in found.items()
        if comparison["without_duplicates"]
    }
    return {**found, **distinct}


def scores_by_noise(
    statistics: Statistics, metric: ScoreFormat, names: list[str], labels: Labels = NO_LABELS
) -> ReportTable:
    settings = [setting for setting in statistics["settings"] if setting["order"]]
    lone = all(setting["n_datasets"] == 1 for setting in settings)
    rows, records = [], []
    for setting in settings:
        label, means = setting["noise"]["label"], setting["mean_scores"]
        if lone:
            [row] = setting["scores"].values()
            values: Mapping[str, CsvRow] = row
            entries = [score_entry(row, name, metric, setting["n_repeats"]) for name in names]
        else:
            times = setting["fit_seconds"]
            values = {name: {"mean": means[name], "fit_seconds": times[name]} for name in names}
            known = [mean for mean in means.values() if mean is not None]
            best = metric.show(metric.best(known) if known else None)
            entries = [
                TableEntry(text, bold=text == best)
                if (text := metric.show(means[name])) and means[name] is not None
                else TableEntry("incomplete", tone="flag")
                for name in names
            ]
        entries = [entry.traced(name, label) for name, entry in zip(names, entries, strict=True)]
        rows.append([named(label, labels.noise(label)), *entries])
        records += [{"noise": label, metric.words.model: name, **values[name]} for name in names]
    over = "" if lone else ", averaged over the datasets"
    legend = score_legend(rows, splits_word(settings[0]))
    caption = f"{metric.title}{metric.unit} under each noise setting{over}: {legend}"
    header = ["Noise", *map(labels.classifier, names)]
    return ReportTable("summary", caption, header, rows, records=records, across=metric.words.title)


def ranks_by_noise(
    statistics: Statistics, names: list[str], labels: Labels = NO_LABELS
) -> ReportTable:
    rows, records = [], list[CsvRow]()
    for title, comparison in labelled_comparisons(statistics).items():
        rows.append(rank_row(comparison_label(title, labels), comparison, names))
        records.append({"Noise": title} | {n: comparison["mean_ranks"].get(n) for n in names})
    caption = "Mean rank over the datasets under each noise setting; 1 is best."
    header = ["Noise", *map(labels.classifier, names)]
    return ReportTable(
        "mean-ranks", caption, header, rows, records=records, across=words_of(statistics).title
    )


def published_table(view: View[Comparison], published: PublishedComparison) -> ReportTable:
    """Two rows a dataset, since two columns a classifier would not fit a page."""
    names, ours = list(published["mean_ranks"]), published["ours"]
    metric, labels, rows, records = view.metric, view.labels, [], []
    for dataset, printed in published["scores"].items():
        measured = ours["scores"].get(dataset)
        own_row = [score_entry(measured, n, metric) if measured else NO_SCORE for n in names]
        own_row = [e.traced(n, view.noise, dataset) for n, e in zip(names, own_row, strict=True)]
        rows += _pair(dataset, [own_row, [score_entry(printed, n, metric) for n in names]])
        for name in names:
            own = measured[name] if measured else None
            records.append(
                {
                    "dataset": dataset,
                    metric.words.model: name,
                    "mean": own and own["mean"],
                    "std": own and own["std"],
                    "published_mean": printed[name]["mean"],
                    "published_std": printed[name]["std"],
                }
            )
    means = (side["mean_scores"] for side in (ours, published))
    footer = _pair("Mean", ([figure(side.get(n), metric.show) for n in names] for side in means))
    footer += _ranks_beside("Mean rank", published, names)
    if distinct := published.get("without_duplicates"):
        footer += _ranks_beside("Mean rank" + NO_DUPLICATES, distinct, names)
    caption = (
        f"Our {metric.name}{metric.unit} under "
        + labels.noise(view.noise or OVERALL)
        + f" beside {published['table']} "
        "of Chen et al. (2019), doi:10.1109/ACCESS.2019.2893531: mean ± standard deviation, with "
        "the best of ours and the best of the paper's in bold."
    )
    header = ["Dataset", "Source", *map(labels.classifier, names)]
    return ReportTable(f"published{view.suffix}", caption, header, rows, footer, 2, records)


def _pair(title: str, sides: Iterable[list[TableEntry]]) -> list[list[TableEntry]]:
    ours, theirs = sides
    return [[words(title), words("ours"), *ours], [TableEntry(), words("paper"), *theirs]]


def _ranks_beside(
    title: str, published: PublishedComparison, names: list[str]
) -> list[list[TableEntry]]:
    sides = (published["ours"]["mean_ranks"], published["mean_ranks"])
    return _pair(title, ([figure(ranks.get(name), fixed) for name in names] for ranks in sides))


def tuning_flags(statistics: Statistics, labels: Labels = NO_LABELS) -> ReportTable:
    rows = []
    for name, tuning in statistics["tuning"].items():
        fits, *counts = (
            sum(choice[key] for choice in tuning["choices"].values())
            for key in ("cells", "at_edge", "collapsed", "not_converged")
        )
        flags = [figure(count, tone="flag" if count else "") for count in counts]
        rows.append([named(name, labels.classifier(name)), figure(fits), *flags])
    caption = (
        "Tuned fits that deserve a second look. At grid edge: a chosen value is the smallest or "
        "largest on offer, so a wider grid might do better. Collapsed: a plane's optimum was zero "
        "and its limiting direction was used. Not converged: the solver stopped at its limit."
    )
    header = [words_of(statistics).title, "Fits", "At grid edge", "Collapsed", "Not converged"]
    return ReportTable("tuning-flags", caption, header, rows)


def failures_table(statistics: Statistics, labels: Labels = NO_LABELS) -> ReportTable:
    alike = defaultdict(list)
    for cell in statistics["missing"]:
        message = one_line(cell["message"])
        if len(message) > LONGEST_MESSAGE:
            message = message[:LONGEST_MESSAGE] + "…"
        alike[cell["classifier"], cell["dataset"], message].append(cell)
    rows = [
        [
            named(name, labels.classifier(name)),
            words(dataset),
            _settings_entry(list(dict.fromkeys(cell["noise"] for cell in cells)), labels),
            words(listing([str(seed) for seed in sorted({c["seed"] for c in cells})], most=5)),
            words(message),
            figure(len(cells)),
        ]
        for (name, dataset, message), cells in alike.items()
    ]
    header = [words_of(statistics).title, "Dataset", "Noise", "Seeds", "Message", "Cells"]
    return ReportTable(
        "failures", "Cells that failed or have no score.", header, rows, text_columns=5
    )


def _settings_entry(settings: list[str], labels: Labels) -> TableEntry:
    shown = [labels.noise(setting) for setting in settings]
    more = f" and {len(shown) - 3} more" * (len(shown) > 4)
    return named(listing(settings, most=3), joined(shown[:3] if more else shown) + more)


def datasets_table(results: Results) -> ReportTable:
    rows, task = [], task_named(results["config"]["task"])
    for name, facts in results["datasets"].items():
        of_target = task.columns(facts)
        rows.append(
            [
                words(name),
                *(figure(size) for size in (facts["rows"], facts["features"])),
                *(TableEntry(text, value) for value, text in of_target.values()),
                *(figure(size) for size in (facts["train_rows"], facts["test_rows"])),
            ]
        )
    header = ["Dataset", "Rows", "Features", *of_target, "Training", "Test"]
    return ReportTable("datasets", "The datasets, and the rows in one split of each.", header, rows)
