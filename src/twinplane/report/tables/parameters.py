"""The parameters behind each score: a choice that some of that score's own fits made."""

from collections import defaultdict

from twinplane.report.labels import NO_LABELS, Labels, joined
from twinplane.report.prose.words import ABSENT, assignments, parameter, words_of
from twinplane.report.tables.table import NO_SCORE, CsvRow, ReportTable, TableEntry, named, words
from twinplane.report.values import are_powers_of_two, power_of_two
from twinplane.results.comparisons import Choices
from twinplane.results.config import ClassifierEntry
from twinplane.results.grids import Parameters, axes_of
from twinplane.results.results import Results, ScoredCell
from twinplane.stats.tuning import choices_of
from twinplane.tasks.task import Words


def parameters_table(
    results: Results,
    labels: Labels = NO_LABELS,
    noise: str | None = None,
    suffix: str = "",
    scope: str = "",
) -> ReportTable:
    """For one noise setting, or else for each. It has no rows if nothing was tuned."""
    config, noun = results["config"], words_of(results["config"])
    settings = [s["label"] for s in config["noise"] if noise in (None, s["label"])]
    fits = _fits_behind_scores(results, settings)
    tuned = {entry["name"]: _Column(entry) for entry in config["classifiers"]}
    for (_, _, name), cells in fits.items():
        tuned[name].names.update(key for cell in cells for key in cell["params"])
    shown = {name: column for name, column in tuned.items() if column.names}
    # A column that would say the same in every row is left out.
    titles = ["Dataset"] * (len(results["datasets"]) > 1 or len(settings) == 1)
    titles += ["Noise"] * (len(settings) > 1)
    rows, records = [], list[CsvRow]()
    for dataset in results["datasets"]:
        for setting in settings:
            chosen = {
                name: choices_of(behind, column.axes)
                for name, column in tuned.items()
                if (behind := fits.get((dataset, setting, name)))
            }
            records += [
                _record(noun, name, dataset, setting, each) for name, each in chosen.items()
            ]
            if chosen.keys() & shown.keys():
                place = {"Dataset": words(dataset), "Noise": named(setting, labels.noise(setting))}
                entries = [column.entry(chosen.get(name)) for name, column in shown.items()]
                rows.append([*(place[title] for title in titles), *entries])
    caption = (
        "The parameters behind each score"
        + scope
        + f", in the order given under the {noun.model}'s name. Each split is tuned on its own. "
        "Shown is the commonest choice among that score's fits (in a tie, the earliest split's), "
        "and in brackets how many of them made it."
    )
    return ReportTable(
        f"parameters{suffix}",
        caption,
        titles + [labels.classifier(name) + "\n" + each.heading for name, each in shown.items()],
        rows,
        text_columns=len(titles),
        records=records,
        across=noun.title if len(titles) == 1 else "",
    )


def _fits_behind_scores(
    results: Results, settings: list[str]
) -> dict[tuple[str, str, str], list[ScoredCell]]:
    fits, metric = defaultdict(list), results["config"]["metric"]
    for cell in sorted(results["cells"], key=lambda cell: (cell["seed"], cell["fold"])):
        if cell["noise"] in settings and cell["scores"].get(metric) is not None:
            fits[cell["dataset"], cell["noise"], cell["classifier"]].append(cell)
    return fits


class _Column:
    """How one classifier's choices are written."""

    def __init__(self, classifier: ClassifierEntry) -> None:
        self.axes = axes_of(classifier["grid"])
        self.powers = {name for name, values in self.axes.items() if are_powers_of_two(values)}
        self.names: set[str] = set()

    @property
    def heading(self) -> str:
        return ", ".join(sorted(self.names))

    def entry(self, choices: Choices | None) -> TableEntry:
        if choices is None:
            return NO_SCORE
        values = [self._value(name, choices["commonest"]) for name in sorted(self.names)]
        return TableEntry(joined(values) + f" ({choices['times_chosen']}/{choices['cells']})")

    def _value(self, name: str, point: Parameters) -> str:
        if name not in point:  # of another of its listed grids
            return ABSENT
        value = point[name]
        is_power = name in self.powers and value in self.axes[name]
        return power_of_two(value) if is_power else parameter(value)


def _record(noun: Words, name: str, dataset: str, noise: str, choices: Choices) -> CsvRow:
    return {
        noun.title: name,
        "Dataset": dataset,
        "Commonest choice": assignments(choices["commonest"]),
        "Times": choices["times_chosen"],
        "Fits": choices["cells"],
        "At grid edge": choices["at_edge"],
        "Collapsed": choices["collapsed"],
        "Not converged": choices["not_converged"],
        "Noise": noise,
    }
