import pytest

from twinplane.data.options import Options
from twinplane.results.score_files.layout import Layout
from twinplane.results.score_files.reading import read_scores


@pytest.fixture
def read(tmp_path):
    def run(text, name="results.txt", options=None, **layout):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_scores(tmp_path / name, Layout(**layout), Options.parse(options or {}))

    return run
