"""How to show every parameter of a grid: a map of two, and a profile of each other one."""

from dataclasses import dataclass

import numpy as np

from twinplane.report.values import is_number
from twinplane.results.grids import Grid, Parameters, axes_of

Scored = list[tuple[Parameters, float]]
UNSET = "not set"  # in a list of grids, a point of one that lacks the parameter
LEAST_FILLED = 0.5  # a map with fewer of its squares tried would be mostly blank
LONGEST_SIDE, MOST_WORDS = 30, 6  # on a map, where each word needs its own line


@dataclass(frozen=True)
class GridSide:
    """One parameter: the values that were tried, and which of them each point has."""

    name: str
    values: list[object]
    places: np.ndarray


@dataclass(frozen=True)
class GridView:
    """The scores along one parameter, or over two."""

    classifier: str
    sides: list[GridSide]
    scores: np.ndarray  # by point, as the search maximised them

    @property
    def best(self) -> np.ndarray:
        """By the sides' values, the best score of the points that have them."""
        found = np.full([len(side.values) for side in self.sides], np.nan)
        np.fmax.at(found, tuple(side.places for side in self.sides), self.scores)
        return found

    @property
    def hides_parameters(self) -> bool:
        return len(self.scores) > np.isfinite(self.best).sum()


def grid_views(classifier: str, grid: Grid, scored: Scored) -> list[GridView]:
    """No views if the points that were tried do not differ."""
    sides = [_side(name, values, scored) for name, values in sorted(axes_of(grid).items())]
    sides = [side for side in sides if len(side.values) > 1]
    scores = np.array([score for _, score in scored])
    pair = sorted(sorted(sides, key=lambda side: -len(side.values))[:2], key=lambda s: s.name)
    mapped = GridView(classifier, pair, scores)
    views = [mapped] if len(pair) == 2 and _suits_a_map(mapped) else []
    done = [side.name for view in views for side in view.sides]
    return views + [GridView(classifier, [side], scores) for side in sides if side.name not in done]


def _side(name: str, listed: list[object], scored: Scored) -> GridSide:
    # A point's value is matched by its spelling too, since True equals 1.
    def key(value: object) -> object:
        return value if is_number(value) else repr(value)

    taken = [point.get(name, UNSET) for point, _ in scored]
    tried = {key(value): value for value in taken}
    order = {key(value): place for place, value in enumerate(listed)}
    keys = sorted(tried, key=lambda k: (0, k) if is_number(k) else (1, order.get(k, len(order))))
    places = {each: place for place, each in enumerate(keys)}
    return GridSide(name, [tried[k] for k in keys], np.array([places[key(v)] for v in taken], int))


def _suits_a_map(view: GridView) -> bool:
    for side in view.sides:
        words = sum(not is_number(value) for value in side.values)
        if len(side.values) > LONGEST_SIDE or words > MOST_WORDS:
            return False
    return bool(np.isfinite(view.best).mean() >= LEAST_FILLED)
