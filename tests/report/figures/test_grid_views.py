import numpy as np
import pytest

from tests.report.printed_studies import GRIDS
from twinplane.report.figures.grid_views import grid_views
from twinplane.results.grids import points_of


def views(grid, step=1):
    """A point's score is its place in the grid."""
    return grid_views("A", grid, [(p, i) for i, p in enumerate(points_of(grid))][::step])


@pytest.mark.parametrize(
    ("grid", "step", "shown"),
    [
        ({"C": [1], "nu": [1, 2]}, 1, [["nu"]]),
        (GRIDS["three"], 1, [["eta", "nu"], ["gamma"]]),
        (GRIDS["listed"], 1, [["C", "gamma"], ["kernel"]]),
        ({"a": [*range(10)], "b": [*range(10)]}, 11, [["a"], ["b"]]),
        ({"C": [1]}, 1, []),
        ({}, 1, []),
    ],
)
def test_every_parameter_that_varies_is_shown(grid, step, shown):
    assert [[side.name for side in view.sides] for view in views(grid, step)] == shown


def test_a_hidden_parameter_is_at_its_best():
    mapped, profile = views({"a": [1, 2, 3], "b": [1, 2, 3], "c": [1, 2]})
    assert (mapped.best == np.arange(1, 18, 2).reshape(3, 3)).all()
    assert profile.best.tolist() == [16, 17]


def test_numbers_come_in_order_before_words_and_a_grid_may_lack_a_parameter():
    mapped, _ = views(GRIDS["listed"])
    assert mapped.sides[1].values == [0.01, 1, "scale", "not set"]
    assert mapped.best[:, 3].tolist() == [0, 1, 2]


def test_values_may_be_lists_and_truths():
    [view] = views({"layers": [[8], [8, 8], None, True]})
    assert view.sides[0].values == [[8], [8, 8], None, True]
