"""The time of one fit, for each dataset and each size of its training set."""

from collections import defaultdict
from statistics import fmean

from twinplane.report.labels import NO_LABELS, Labels
from twinplane.report.prose.words import seconds, words_of
from twinplane.report.tables.table import ReportTable, TableEntry, figure, named, words
from twinplane.results.results import Results, ScoredCell


def times_table(results: Results, names: list[str], labels: Labels = NO_LABELS) -> ReportTable:
    """It has no rows if nothing was run here."""
    settings, noun = results["config"]["noise"], words_of(results["config"])
    resized = {each["label"] for each in settings if each["kind"] == "drop-rows" and each["ratio"]}
    groups: dict[tuple[str, str], dict[str, list[ScoredCell]]] = defaultdict(dict)
    for cell in results["cells"]:
        if cell["classifier"] in names and not cell["source"]:
            size = cell["noise"] if cell["noise"] in resized else ""
            groups[cell["dataset"], size].setdefault(cell["classifier"], []).append(cell)
    timed = [name for name in names if any(name in group for group in groups.values())]
    rows, records = [], []
    for (dataset, size), group in groups.items():
        entries = [_entry(group.get(name, [])) for name in timed]
        sizes = [named(size, labels.noise(size)) if size else words("all rows")] * bool(resized)
        rows.append([words(dataset), *sizes, *entries])
        place = {"dataset": dataset} | ({"noise": size} if resized else {})
        records += [
            {**place, noun.model: name, "fit_seconds": entry.value}
            for name, entry in zip(timed, entries, strict=True)
        ]
    over = " and the noise settings of that size" if resized else " and noise settings"
    caption = "Seconds for one fit with the chosen parameters, as a mean over the splits"
    caption += over * (len(settings) - len(resized) > 1) + "."
    if any(entry.tone for row in rows for entry in row):
        caption += " Where a cell failed or ran out of time, no mean is known."
    header = ["Dataset", *["Size"] * bool(resized), *map(labels.classifier, timed)]
    return ReportTable(
        "fit-times",
        caption,
        header,
        rows,
        text_columns=1 + bool(resized),
        records=records,
        across=noun.title,
    )


def _entry(cells: list[ScoredCell]) -> TableEntry:
    if unfinished := sum(cell["status"] != "ok" for cell in cells):
        return TableEntry(f"{unfinished} of {len(cells)} unfinished", tone="flag")
    times = [cell["fit_seconds"] or 0.0 for cell in cells]
    return figure(fmean(times) if times else None, seconds)
