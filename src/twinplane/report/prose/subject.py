"""What a study is about: its title, and its size."""

from twinplane.data.spelling import count
from twinplane.report.escape import one_line
from twinplane.report.prose.words import score_format
from twinplane.results.comparisons import Statistics
from twinplane.results.config import DatasetEntry
from twinplane.results.results import Results
from twinplane.stats.recommendation import guessers
from twinplane.tasks.lookup import task_named


def own_table(results: Results) -> DatasetEntry | None:
    """The study's only dataset, if that is a file of the user's."""
    first, *others = results["config"]["datasets"]
    return first if "path" in first and not others else None


def title(results: Results) -> str:
    study, datasets = results["config"]["study"], results["datasets"]
    if len(datasets) > 1:
        return f"{study}: {count(len(datasets), 'dataset')}"
    [(name, facts)] = datasets.items()
    if not (table := own_table(results)):
        return study if name == study else f"{study}: the dataset {name}"
    target = facts["target"] or table.get("target")  # older results have it in the config alone
    return one_line(facts["source"] + (f": predicting “{target}”" if target else ""))


def sizes(results: Results, statistics: Statistics) -> list[str]:
    config, found = results["config"], []
    task = task_named(config["task"])
    if len(results["datasets"]) == 1:
        [facts] = results["datasets"].values()
        sample = f" sampled from {facts['sampled_from']:,}" if facts["sampled_from"] else ""
        found += [count(facts["rows"], "row") + sample, task.in_brief(facts)]
    entries = [entry for entry in config["classifiers"] if not entry["ablation_of"]]
    folds = 1 + max(cell["fold"] for cell in results["cells"])
    return [
        *found,
        count(len(entries) - len(guessers(statistics)), task.words.model),
        count(len(config["noise"]), "noise setting"),
        count(config["repeats"], "repeat") + f" of {folds} folds" * (folds > 1),
        f"ranked by {score_format(config['metric']).name}",
    ]
