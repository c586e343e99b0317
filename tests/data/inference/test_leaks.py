import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinplane.data.reading import read_table
from twinplane.tasks.classification.leaks import leak_warnings


@pytest.mark.parametrize(
    "copy",
    [
        lambda y, noise: np.where(y, "alive", "dead"),
        lambda y, noise: 1 - y,
        lambda y, noise: y + noise,
        lambda y, noise: 2 * (noise * 3).astype(int) + y,
        lambda y, noise: np.where(noise < 0.2, np.nan, y),
        lambda y, noise: np.where(y, "", "boat"),
        lambda y, noise: np.where(noise == noise.max(), 1 - y, y),
    ],
)
def test_a_column_that_gives_the_class_away(copy, write):
    random = np.random.default_rng(0)
    y = (random.random(400) < 0.6).astype(int)
    frame = pd.DataFrame({"x": random.normal(y), "copy": copy(y, random.random(400)), "y": y})
    (warning,) = read_table(write(frame), "y").warnings
    assert warning.startswith("copy gives the class away")


@given(seed=st.integers(0, 10_000), rows=st.integers(8, 60))
def test_unrelated_columns_draw_no_warning(seed, rows):
    random = np.random.default_rng(seed)
    numbers = pd.DataFrame(random.normal(size=(rows, 20))).add_prefix("x")
    codes = pd.DataFrame(random.integers(0, rows // 2, (rows, 20))).astype("category")
    assert leak_warnings(numbers.join(codes), np.arange(rows) % 2, "y") == []
