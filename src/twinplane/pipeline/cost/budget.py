"""Cut a study of one table down until its estimate is within a budget of minutes."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

from twinplane.pipeline.cost.comparison import FIXED_MEGABYTES, Estimate, estimate, winner_cost
from twinplane.pipeline.cost.estimate import Classifier, cell_cost, split_size
from twinplane.pipeline.cost.shape import Shape
from twinplane.results.grids import size_of
from twinplane.tasks.lookup import task_named

USUAL_MINUTES = 5
# At the usual budget or less, and in proportion above it.
MEMORY_MB, DISK_MB = 3000, 300
WINNERS_SHARE = 0.2  # of the budget
FEWEST_ROWS, FEWEST_ROWS_A_CLASS = 300, 10
FEWEST_MODELS = 2
UNTUNED, LEFT_OUT = "untuned", "left out"

# From the cut that costs the comparison least to the one that costs it most.
CUTS = (
    ("max_categories", 100),
    ("max_rows", 100_000),
    ("budget", 40),
    ("max_rows", 20_000),
    ("folds", 3),
    ("budget", 20),
    ("repeats", 7),
    ("max_rows", 10_000),
    ("budget", 10),
    ("repeats", 5),
    ("max_categories", 30),
    ("max_rows", 5000),
    ("budget", 5),
    ("max_rows", 3000),
    ("repeats", 3),
    ("max_rows", 2000),
    ("max_categories", 10),
    (UNTUNED, None),
    ("max_rows", 1000),
    ("repeats", 2),
    ("max_rows", FEWEST_ROWS),
    (LEFT_OUT, None),
)
KEYS = ("max_rows", "max_categories", "repeats", "folds", "budget")

# By a key of the config its new value, or by a classifier's place UNTUNED or LEFT_OUT.
Choices = dict[str | int, Any]


@dataclass(frozen=True)
class BudgetPlan:
    settings: dict[str, int]  # the keys that were lowered
    untuned: list[str]
    left_out: list[str]
    winner_rows: dict[str, int] | None


def limits_of(minutes: float) -> Estimate:
    room = max(minutes / USUAL_MINUTES, 1)
    return Estimate(minutes, MEMORY_MB * room, DISK_MB * room)


def plan_within(
    minutes: float, shape: Shape, config: Mapping[str, Any], given: Collection[str]
) -> BudgetPlan:
    """``config`` is resolved. The keys in ``given`` are the user's, and stay as they are."""
    return _Planner(minutes, shape, config, given).plan()


class _Planner:
    def __init__(
        self, minutes: float, shape: Shape, config: Mapping[str, Any], given: Collection[str]
    ) -> None:
        self.shape, self.config, self.given = shape, config, given
        self.limits = limits_of(minutes)
        self.row_counts = _round_numbers(
            max(FEWEST_ROWS, FEWEST_ROWS_A_CLASS * shape.classes), shape.rows
        )

    def plan(self) -> BudgetPlan:
        choices: Choices = {}
        config = self.config
        if not self._fits(config):
            choices = self._choose()
            config = self._applied(choices)
        names = [entry["name"] for entry in self.config["classifiers"]]
        return BudgetPlan(
            {key: choices[key] for key in KEYS if key in choices},
            [name for place, name in enumerate(names) if choices.get(place) == UNTUNED],
            [name for place, name in enumerate(names) if choices.get(place) == LEFT_OUT],
            config["winner_rows"],
        )

    def _choose(self) -> Choices:
        choices: Choices = {}
        made = []
        for key, value in self._cuts(choices):
            if self._suits(choices):
                break
            made.append((key, choices.get(key), value))
            choices[key] = value
        # The last cut may have made room for what earlier ones took.
        for key, before, value in reversed(made):
            undone = {k: v for k, v in (choices | {key: before}).items() if v is not None}
            if choices[key] == value and self._suits(undone):
                choices = undone
        if "max_rows" in choices:
            more = [rows for rows in self.row_counts if rows >= choices["max_rows"]]
            end = bisect_left(more, True, key=lambda n: not self._suits(choices | {"max_rows": n}))
            choices["max_rows"] = more[max(end - 1, 0)]
        return choices

    def _cuts(self, choices: Choices) -> Iterator[tuple[str | int, Any]]:
        """Those that change something. ``choices`` grows as they are made."""
        entries: list[Classifier] = self.config["classifiers"]
        present = {
            **self.config,
            "max_rows": self.shape.rows,
            "max_categories": max(self.shape.levels, default=0),
            "budget": max(size_of(entry["grid"]) for entry in entries),
        }
        for key, value in CUTS:
            if key == UNTUNED and "budget" not in self.given:
                yield from ((i, key) for i in self._costliest(choices) if entries[i]["grid"])
            elif key == LEFT_OUT and "classifiers" not in self.given:
                guesses = task_named(self.config["task"]).is_guesser
                models = [
                    i for i in self._costliest(choices) if not guesses(entries[i]["estimator"])
                ]
                yield from ((place, key) for place in models[:-FEWEST_MODELS])
            elif value and key not in self.given:
                if key == "max_rows":
                    value = next((n for n in self.row_counts if n >= value), self.shape.rows)
                if value < choices.get(key, present[key]):
                    yield key, value

    def _costliest(self, choices: Choices) -> list[int]:
        config = self._design(choices)
        size = split_size(self.shape, config)
        costs = [cell_cost(entry, size, config["folds"]) for entry in config["classifiers"]]
        return sorted(range(len(costs)), key=lambda place: -costs[place].seconds)

    def _design(self, choices: Choices) -> dict[str, Any]:
        entries: list[Classifier] = []
        for place, entry in enumerate(self.config["classifiers"]):
            if choices.get(place) == UNTUNED:
                entries.append({**entry, "grid": {}, "budget": None})
            elif choices.get(place) != LEFT_OUT:
                points = min(
                    choices.get("budget") or entry["budget"] or inf, size_of(entry["grid"])
                )
                entries.append({**entry, "budget": points})
        return {
            **self.config,
            **{k: choices[k] for k in KEYS if k in choices},
            "classifiers": entries,
        }

    def _applied(self, choices: Choices) -> dict[str, Any]:
        config = self._design(choices)
        rows = {entry["name"]: self._winners_rows(config, entry) for entry in config["classifiers"]}
        sampled = {name: count for name, count in rows.items() if count < self.shape.rows}
        return config | {"winner_rows": sampled or None}

    def _winners_rows(self, config: Mapping[str, Any], entry: Classifier) -> int:
        """As many as its share of the budget allows, but no fewer than it was compared on."""

        def is_too_many(rows: int) -> bool:
            cost = winner_cost(self.shape, {**config, "winner_rows": rows}, entry)
            return (
                cost.seconds > WINNERS_SHARE * self.limits.minutes * 60
                or FIXED_MEGABYTES + cost.megabytes > self.limits.memory_mb
            )

        fewest = min(config["max_rows"] or self.shape.rows, self.shape.rows)
        counts = sorted({fewest, self.shape.rows, *(n for n in self.row_counts if n > fewest)})
        return counts[max(bisect_left(counts, True, key=is_too_many) - 1, 0)]

    def _suits(self, choices: Choices) -> bool:
        return self._fits(self._applied(choices))

    def _fits(self, config: Mapping[str, Any]) -> bool:
        return estimate(self.shape, config).is_within(self.limits)


def _round_numbers(low: int, below: int) -> list[int]:
    """Those of two significant digits, from ``low``."""
    numbers = (digits * 10**power for power in range(len(str(below))) for digits in range(10, 100))
    return [number for number in numbers if low <= number < below]
