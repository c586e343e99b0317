"""A grid, or a list of grids, as the points that it holds. They are in scikit-learn's order."""

import json
from math import prod
from typing import Any

Parameters = dict[str, Any]
Grid = dict[str, list[Any]] | list[dict[str, list[Any]]]

MOST_POINTS_COMPARED = 100_000


def parts_of(grid: Grid) -> list[dict[str, list[Any]]]:
    return grid if isinstance(grid, list) else [grid] if grid else []


def size_of(grid: Grid) -> int:
    return sum(prod(map(len, part.values())) for part in parts_of(grid))


def axes_of(grid: Grid) -> dict[str, list[Any]]:
    """Each parameter with every value that it takes anywhere."""
    axes: dict[str, list[Any]] = {}
    for part in parts_of(grid):
        for name, values in part.items():
            known = axes.get(name, [])
            axes[name] = known + [value for value in values if value not in known]
    for values in axes.values():
        if all(isinstance(value, int | float) for value in values):
            values.sort()
    return axes


def point_at(grid: Grid, index: int) -> Parameters:
    """Unlike scikit-learn's, this counts past 2⁶³ points."""
    for part in parts_of(grid):
        if index < (size := prod(map(len, part.values()))):
            point = {}
            for name in sorted(part, reverse=True):
                index, place = divmod(index, len(part[name]))
                point[name] = part[name][place]
            return dict(sorted(point.items()))
        index -= size
    raise IndexError("The grid has fewer points.")


def points_of(grid: Grid) -> list[Parameters]:
    return [point_at(grid, index) for index in range(size_of(grid))]


def distinct_size(grid: Grid) -> int:
    """Listed grids may share points. Of huge ones, those are counted twice."""
    if isinstance(grid, dict) or size_of(grid) > MOST_POINTS_COMPARED:
        return size_of(grid)
    return len(set(map(json.dumps, points_of(grid))))
