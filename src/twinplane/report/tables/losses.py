"""The tables of what noise costs."""

from typing import Literal

from twinplane.report.labels import NO_LABELS, Labels
from twinplane.report.prose.words import ABSENT, ScoreFormat, words_of
from twinplane.report.reference import guessers_in
from twinplane.report.tables.comparison import confidence
from twinplane.report.tables.table import CsvRow, ReportTable, TableEntry, named
from twinplane.results.comparisons import Interval, Statistics

_PERCENT = ScoreFormat("loss", percent=True, digits=1)
_MEANINGS = {
    "relative": "(clean − noisy) / clean: the share of its clean accuracy that a {model} loses. "
    "A {model} that is poor even on clean data has little to lose.",
    "equalised": "(1 − noisy) / clean, which also counts how good it was on clean data.",
}


def loss_tables(
    statistics: Statistics, names: list[str], labels: Labels = NO_LABELS
) -> list[ReportTable]:
    """None unless the study has a clean run and a noisy one."""
    if not any(setting["losses"] for setting in statistics["settings"]):
        return []
    return [_table(statistics, names, kind, labels) for kind in ("relative", "equalised")]


def _table(
    statistics: Statistics, names: list[str], kind: Literal["relative", "equalised"], labels: Labels
) -> ReportTable:
    rows, records = [], list[CsvRow]()
    guessers, noun = guessers_in(statistics["settings"]), words_of(statistics)
    for setting in statistics["settings"]:
        if not (losses := setting["losses"]):
            continue
        label, values = setting["noise"]["label"], [losses[name][kind] for name in names]
        rivals = [losses[name][kind] for name in names if name not in guessers]
        least = _PERCENT.show(min((value for value in rivals if value is not None), default=None))
        rows.append([named(label, labels.noise(label))])
        for name, value in zip(names, values, strict=True):
            ends = losses[name]["relative_interval" if kind == "relative" else "equalised_interval"]
            # No classifier can lose more than all of its accuracy.
            shown = [min(end, 1) for end in ends] if ends and kind == "relative" else ends
            is_least = name not in guessers and _PERCENT.show(value) == least
            rows[-1].append(_entry(value, shown, is_least))
            low, high = ends or (None, None)
            records.append(
                {
                    "noise": label,
                    noun.model: name,
                    f"{kind}_loss": value,
                    "low": low,
                    "high": high,
                }
            )
    first, meaning = statistics["settings"][0], _MEANINGS[kind].format(model=noun.model)
    caption = (
        f"{kind.capitalize()} loss of accuracy (%), {meaning} "
        + "Each is a mean over the datasets. " * (first["n_datasets"] > 1)
        + f"The least is in bold, and below each is its {confidence(first)} confidence interval "
        "on these data."
        + " A guess that learns nothing is there for reference, and is never in bold."
        * bool(guessers)
    )
    header = ["Noise", *map(labels.classifier, names)]
    return ReportTable(f"{kind}-loss", caption, header, rows, records=records, across=noun.title)


def _entry(value: float | None, ends: Interval | None, is_least: bool) -> TableEntry:
    if value is None:
        return TableEntry(ABSENT)
    note = " to ".join(_PERCENT.show_ends(ends)) if ends else ""
    return TableEntry(_PERCENT.show(value), value, is_least, note)
