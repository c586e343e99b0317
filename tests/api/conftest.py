import io

import pandas as pd
import pytest

from tests.pipeline.project import patients


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def frame():
    """With an index that is neither in order nor unique."""
    rows = pd.read_csv(io.StringIO(patients()))
    return rows.set_axis([f"p{(7 * row) % 80}" for row in range(len(rows))])
