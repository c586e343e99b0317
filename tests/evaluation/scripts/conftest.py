import pytest


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "project").mkdir()
    monkeypatch.chdir(folder)
    return folder
